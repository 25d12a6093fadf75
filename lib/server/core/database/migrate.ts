import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { OperatorError } from "@/lib/server/core/errors";
import { PACKAGE_ROOT, VERSION } from "@/lib/server/core/package";
import type { Db, Tx, WriteTx } from "./database";
import { derived, isTrue, select } from "./select";
import { sql } from "./sql";
import { unrestricted } from "./unrestricted";

export const MIGRATIONS_FOLDER = path.join(PACKAGE_ROOT, "prisma/migrations");
/** The advisory lock that `prisma migrate` takes. */
const MIGRATION_LOCK = 72707369;

export interface Migration {
  name: string;
  sql: string;
  checksum: string;
}
export type AppliedMigration = Pick<Migration, "name" | "checksum">;

export function readMigrations(): Migration[] {
  const names = readdirSync(MIGRATIONS_FOLDER).filter((name) => /^\d/.test(name));
  return names.sort().map((name) => {
    const sql = readFileSync(path.join(MIGRATIONS_FOLDER, name, "migration.sql"), "utf8");
    return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
  });
}

export async function appliedMigrations(tx: Tx): Promise<AppliedMigration[]> {
  const [table] = await select(tx, { exists: isTrue(sql`to_regclass('_prisma_migrations') IS NOT NULL`) });
  if (!table?.exists) return [];
  const m = derived<{ migration_name: string; checksum: string }>("m");
  return select(
    tx,
    { name: m.migration_name, checksum: m.checksum },
    sql`FROM _prisma_migrations m WHERE finished_at IS NOT NULL ORDER BY 1`,
  );
}

/** What data with these migrations still lacks. Refuses data that this version did not, or could not, write. */
export function pendingMigrations(applied: AppliedMigration[], known = readMigrations()): Migration[] {
  for (const { name, checksum } of applied) {
    const own = known.find((migration) => migration.name === name);
    if (!own) {
      throw new OperatorError(
        `This data is from a newer Motorpool: it has the migration ${name}, which version ${VERSION} does not know. Upgrade Motorpool to open it.`,
      );
    }
    if (own.checksum !== checksum)
      throw new OperatorError(
        `The migration ${name} differs from the one that this data was made with. Reinstall Motorpool.`,
      );
  }
  return known.filter(({ name }) => !applied.some((migration) => migration.name === name));
}

/** Brings the database up to date in one transaction. `beforeUpgrade` runs only if there is data to lose. */
export async function migrate(db: Db, beforeUpgrade: () => Promise<void>, known = readMigrations()): Promise<void> {
  const applied = await appliedMigrations(db);
  if (pendingMigrations(applied, known).length === 0) return;
  if (applied.length > 0) await beforeUpgrade();
  await unrestricted(db).$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${MIGRATION_LOCK}::bigint)`;
    // Another instance may have got there first.
    await applyMigrations(tx, pendingMigrations(await appliedMigrations(tx), known));
  });
}

/** Keeps Prisma's own table, so that its tools accept the result. */
export async function applyMigrations(tx: WriteTx, migrations: Migration[]): Promise<void> {
  await tx.$executeRaw`
    CREATE TABLE IF NOT EXISTS _prisma_migrations (
      id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
      migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
      started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;
  for (const { name, sql, checksum } of migrations) {
    // A query holds one statement; EXECUTE runs a whole script.
    await tx.$executeRawUnsafe(`DO $run$ BEGIN EXECUTE $migration$${sql}$migration$; END $run$`);
    await tx.$executeRaw`
      INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
      VALUES (${randomUUID()}, ${checksum}, ${name}, now(), 1)`;
  }
}
