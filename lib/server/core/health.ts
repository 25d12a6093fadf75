import type { Outputs } from "@/lib/api/contract";
import type { Tx } from "./database/database";
import { isNearlyFull } from "./database/disk-space";
import { computed, select } from "./database/select";
import { sql } from "./database/sql";
import { diskFull } from "./errors";
import { VERSION } from "./package";
import type { Store } from "./store";

/** Throws if the database is away, or if the embedded one is about to run out of room. */
export async function checkHealth({ db, kind }: Store, dataFolder: string): Promise<Outputs["system"]["health"]> {
  if (kind === "embedded" && isNearlyFull(dataFolder)) throw diskFull();
  await db.$queryRaw`SELECT 1`;
  return { status: "ok", database: kind, version: VERSION };
}

export async function databaseBytes(tx: Tx): Promise<number> {
  const [row] = await select(tx, { bytes: computed<number>(sql`pg_database_size(current_database())::float8`) });
  return row!.bytes;
}
