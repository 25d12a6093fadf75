import { implement } from "@orpc/server";
import type { Logger } from "pino";
import { contract } from "@/lib/api/contract";
import type { BackupSchedule } from "@/lib/server/backup/schedule";
import type { Store } from "@/lib/server/core/store";
import type { Database, Db } from "@/lib/server/core/database/database";
import type { Bus } from "@/lib/server/core/live/bus";
import type { EventHub } from "@/lib/server/core/live/events";
import type { Settings } from "@/lib/server/core/settings";
import type { Desk } from "@/lib/server/hosts/desk/desk";
import type { HostAccess } from "@/lib/server/hosts/access/host-access";
import type { HostKeys } from "@/lib/server/hosts/keys";
import type { ReportLimiter } from "@/lib/server/hosts/report-limiter";
import type { Metrics } from "@/lib/server/operation/metrics";
import type { Auth } from "@/lib/server/staff/auth";
import type { Providers } from "@/lib/server/staff/providers/providers";
import type { Sessions } from "@/lib/server/staff/sessions";
import type { IdempotencyKey } from "@/lib/server/core/changes/idempotency-key";
import type { Caller } from "@/lib/server/core/caller";
import type { ApiError } from "@/lib/server/core/errors";

/** What routes may use. `app.ts` builds it, and a route hands each service the part that it needs. */
export interface Services {
  settings: Settings;
  store: Store;
  log: Logger;
  db: Db;
  databaseKind: Database["kind"];
  /** Reaches every instance. */
  bus: Bus;
  /** Reaches this instance's open pages. */
  events: EventHub;
  auth: Auth;
  sessions: Sessions;
  providers: Providers;
  hostKeys: HostKeys;
  hostAccess: HostAccess;
  reportLimiter: ReportLimiter;
  desk: Desk;
  backups: BackupSchedule;
  /** Only while a token is set for them. */
  metrics?: Metrics;
  /** Lets the command line, which can read the database anyway, call the API as an admin. */
  commandToken: string;
}

export interface Context {
  app: Services;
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
