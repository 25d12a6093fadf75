import { createORPCClient } from "@orpc/client";
import type { AnyContractRouter } from "@orpc/contract";
import { OpenAPILink } from "@orpc/openapi-client/fetch";
import type { Api } from "./contract";
import routes from "./generated/routes.json" with { type: "json" };

export const API_PREFIX = "/api/v1";

export interface Connection {
  origin: string | (() => string);
  headers?: Record<string, string>;
  fetch?: (request: Request) => Promise<Response>;
}

/** A typed client. It carries only the contract's addresses, so that pages need not load its schemas. */
export function connect({ origin, headers, fetch }: Connection): Api {
  const url = (): string => (typeof origin === "string" ? origin : origin()).replace(/\/+$/, "") + API_PREFIX;
  return createORPCClient(new OpenAPILink(routes as unknown as AnyContractRouter, { url, headers, fetch }));
}
