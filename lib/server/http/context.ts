import { implement } from "@orpc/server";
import type { Role } from "@/lib/access/roles";
import { contract } from "@/lib/api/contract";
import type { Store } from "@/lib/server/core/store";
import type { App } from "@/lib/server/app";
import type { IdempotencyKey } from "@/lib/server/core/changes/idempotency-key";
import type { Actor } from "@/lib/server/core/changes/write";
import type { ApiError } from "@/lib/server/core/errors";

/** For a host, `id` and `name` are the host's, and it has no roles. */
export interface Caller extends Actor {
  kind: "session" | "token" | "command" | "host" | "nobody";
  roles: readonly Role[];
}

export interface Context {
  app: App;
  store: Store;
  /** Already let in: the route's audience is checked before its body is read. */
  caller: Caller;
  /** The client's IP address. */
  address: string;
  headers: Headers;
  idempotencyKey?: IdempotencyKey;
  responseHeaders: Headers;
  /** Logs a failure and puts it into words, for a handler whose response has already begun. */
  explain(failure: unknown): ApiError;
}

/** Gives a route of the contract its handler: `routes.vehicles.get.handler(({ input, context }) => …)`. */
export const routes = implement(contract).$context<Context>();
