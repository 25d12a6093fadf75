import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { pg_trgm } from "@electric-sql/pglite/contrib/pg_trgm";
import {
  DriverAdapterError,
  isDriverAdapterError,
  type SqlDriverAdapter,
  type SqlQuery,
  type SqlResultSet,
} from "@prisma/driver-adapter-utils";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { isNearlyFull, keepReserve, MB, useReserveIfFull } from "./disk-space";
import { DurableFS } from "./durable-fs";

const SETTINGS = [
  // Emscripten ignores fdatasync, the default.
  "wal_sync_method=fsync",
  // Its fallocate takes no room, so a full disk would show only when a committed page is written.
  "file_extend_method=write_zeros",
  // Nothing replicates, so the tables that a restore makes need not pass through the log.
  "wal_level=minimal",
  "max_wal_senders=0",
  "min_wal_size=32MB",
  "max_wal_size=64MB",
  // Even a read logs a whole page when it first marks its rows as committed.
  "wal_compression=pglz",
  "log_min_messages=fatal",
  "timezone=UTC",
  "random_page_cost=1.1",
];
const START_PARAMS = [
  ...PGlite.defaultStartParams.filter((flag) => flag !== "-F"),
  ...SETTINGS.flatMap((setting) => ["-c", setting]),
];

const CHECKPOINT_BYTES = 32 * MB;
/** Well within a segment, so that the log reuses its old one and asks for no room. */
const CHECKPOINT_BYTES_WHEN_FULL = 4 * MB;
const DISK_FULL = "53100";
const READ_ONLY = "25006";

export interface SessionEvents {
  /** PostgreSQL has ended itself. This must not return, because PGlite would wait for it for ever. */
  onFatal(cause: string): void;
  onDiskChange(isFull: boolean): void;
}

/** PGlite, with the work that a PostgreSQL server's other processes would do. It takes one call at a time. */
export class EmbeddedSession {
  private isFull = false;
  private transaction: "none" | "writable" | "read-only" = "none";

  private constructor(
    private readonly pglite: PGlite,
    private readonly adapter: SqlDriverAdapter,
    private readonly files: DurableFS,
    private readonly dataFolder: string,
    private readonly events: SessionEvents,
  ) {}

  static async open(folder: string, events: SessionEvents): Promise<EmbeddedSession> {
    const dataFolder = path.dirname(folder);
    useReserveIfFull(dataFolder);
    const files = new DurableFS(folder);
    const pglite = await PGlite.create({
      fs: files,
      extensions: { pg_trgm },
      startParams: START_PARAMS,
      onStderr(line) {
        const cause = /\b(?:FATAL|PANIC): +(.*)/.exec(line)?.[1];
        if (cause) events.onFatal(cause);
        return false;
      },
    });
    keepReserve(dataFolder);
    const adapter = (await new PrismaPGlite(pglite).connect()) as SqlDriverAdapter;
    return new EmbeddedSession(pglite, adapter, files, dataFolder, events);
  }

  query(query: SqlQuery): Promise<SqlResultSet> {
    return this.run(() => this.adapter.queryRaw(query));
  }

  async execute(query: SqlQuery): Promise<number> {
    const count = await this.run(() => this.adapter.executeRaw(query));
    // PGlite learns how to send arrays when it opens, which is before a migration adds its enums.
    if (query.sql.includes("CREATE TYPE")) await this.pglite.refreshArrayTypes();
    return count;
  }

  // The adapter has transactions too, but it reports a commit that failed as done.
  async begin(): Promise<void> {
    await this.send("BEGIN");
    this.transaction = "writable";
  }

  async finish(how: "COMMIT" | "ROLLBACK"): Promise<void> {
    this.transaction = "none";
    try {
      // After an error, a bare COMMIT would roll back and report nothing.
      if (how === "COMMIT") await this.send("SELECT");
      await this.send(how);
    } catch (error) {
      await this.send("ROLLBACK");
      throw error;
    }
  }

  close(): Promise<void> {
    return this.pglite.close();
  }

  private send(sql: string): Promise<number> {
    return this.adapter.executeRaw({ sql, args: [], argTypes: [] });
  }

  private async run<Result>(statement: () => Promise<Result>): Promise<Result> {
    try {
      await this.watchDisk();
      await this.checkpointIfDue();
      return await statement();
    } catch (error) {
      if (this.isFull && codeOf(error) === READ_ONLY) throw diskFull();
      if (this.transaction !== "none" || codeOf(error) !== DISK_FULL) throw error;
      useReserveIfFull(this.dataFolder);
      return statement();
    }
  }

  /** Every change is a transaction. A lone statement, such as a sign-in's, is small and goes on while it can. */
  private async watchDisk(): Promise<void> {
    if (isNearlyFull(this.dataFolder) !== this.isFull) {
      this.isFull = !this.isFull;
      this.events.onDiskChange(this.isFull);
      keepReserve(this.dataFolder);
    }
    if (this.isFull && this.transaction === "writable") {
      await this.send("SET TRANSACTION READ ONLY");
      this.transaction = "read-only";
    }
  }

  /** Inside a transaction too, since one import can write more log than a year of other changes. */
  private async checkpointIfDue(): Promise<void> {
    if (this.files.loggedBytes < (this.isFull ? CHECKPOINT_BYTES_WHEN_FULL : CHECKPOINT_BYTES)) return;
    this.files.loggedBytes = 0;
    await this.send("CHECKPOINT");
    keepReserve(this.dataFolder);
  }
}

function codeOf(error: unknown): string | undefined {
  return error instanceof Error && isDriverAdapterError(error) && error.cause.kind === "postgres"
    ? error.cause.code
    : undefined;
}

function diskFull(): DriverAdapterError {
  return new DriverAdapterError({
    kind: "postgres",
    code: DISK_FULL,
    originalCode: DISK_FULL,
    severity: "ERROR",
    message: "The disk is nearly full.",
    detail: undefined,
    column: undefined,
    hint: undefined,
  });
}
