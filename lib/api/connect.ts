import { createORPCClient } from "@orpc/client";
import type { AnyContractRouter } from "@orpc/contract";
import { OpenAPILink } from "@orpc/openapi-client/fetch";
import type { Api } from "./contract";
import type { IdempotencyKeys } from "./idempotency-keys";
import routes from "./generated/routes.json" with { type: "json" };

export const API_PREFIX = "/api/v1";
export const IDEMPOTENCY_HEADER = "Idempotency-Key";

export interface Connection {
  origin: string | (() => string);
  headers?: Record<string, string>;
  fetch?: (request: Request) => Promise<Response>;
  /** Gives every write a key. */
  keys?: IdempotencyKeys;
}

function isWrite([subject, name]: readonly string[]): boolean {
  const table: Record<string, Record<string, { "~orpc": { route: { method: string } } }>> = routes;
  return table[subject!]![name!]!["~orpc"].route.method !== "GET";
}

/** A typed client. It carries only the contract's addresses, so that pages need not load its schemas. */
export function connect({ origin, headers, fetch, keys }: Connection): Api {
  const url = (): string => (typeof origin === "string" ? origin : origin()).replace(/\/+$/, "") + API_PREFIX;
  const link = new OpenAPILink<{ key?: string }>(routes as unknown as AnyContractRouter, {
    url,
    fetch,
    headers: ({ context }) => ({ ...headers, [IDEMPOTENCY_HEADER]: context.key }),
    interceptors: [
      ({ next, ...call }) =>
        keys && isWrite(call.path)
          ? keys.send(call.path.join("."), call.input, (key) => next({ ...call, context: { key } }))
          : next(),
    ],
  });
  return createORPCClient(link);
}
