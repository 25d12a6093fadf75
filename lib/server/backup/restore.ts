import type { Receipt } from "@/lib/api/contract/base";
import type { ChangeNotice } from "@/lib/api/live";
import { beginChange, recordChange, type Writer } from "@/lib/server/core/changes/write";
import type { WriteTx } from "@/lib/server/core/database/database";
import { applyMigrations, pendingMigrations, readMigrations } from "@/lib/server/core/database/migrate";
import { computed, select, type Expression } from "@/lib/server/core/database/select";
import { sql, texts, type Sql } from "@/lib/server/core/database/sql";
import { unrestricted } from "@/lib/server/core/database/unrestricted";
import { RESYNC } from "@/lib/server/core/live/bus";
import { CHANGE } from "@/lib/server/core/live/events";
import { backUpToFolder } from "./automatic";
import { createdByMigrations, damaged, onEachTable, ownTables, readBackup } from "./format";
import { accessChanges, summarise } from "./receipt";
import { keepRevoked, readCredentials, RESTORE_ACTION } from "./revocations";
import { keepAddresses } from "./webhook-addresses";

/**
 * Rebuilds the schema as the backup knew it, loads its rows, and migrates them: all in one transaction, so that
 * any failure leaves the present data as it was.
 */
export async function restore(
  { store, caller, idempotencyKey }: Writer,
  file: Blob,
  dataFolder: string,
): Promise<Receipt> {
  const { migrations, createdAt, version } = await readBackup(file);
  const later = pendingMigrations(migrations);
  const earlier = readMigrations().filter(({ name }) => !later.some((migration) => migration.name === name));
  if (store.kind === "embedded") await backUpToFolder(store.db, dataFolder, "before-restore");

  const receipt = await unrestricted(store.db).$transaction(async (tx) => {
    await tx.$executeRaw`LOCK TABLE "ChangeCounter", "BackupJob", "Instance"`;
    await idempotencyKey?.checkIsUnused(tx);
    const replaced = await readCredentials(tx);
    const laterChanges = await tx.auditEntry.count({ where: { at: { gt: createdAt } } });
    // Running instances keep signing with the secret that they have.
    const secret = await tx.signingSecret.findFirstOrThrow();
    // These describe the machines, which a restore does not change.
    const [backupJobs, instances] = [await tx.backupJob.findMany(), await tx.instance.findMany()];
    const addresses = await tx.webhookAddress.findMany();
    await dropEverything(tx);
    await applyMigrations(tx, earlier);
    await loadRows(tx, file).catch(blameBadRows);
    await applyMigrations(tx, later);
    await tx.signingSecret.create({ data: secret });
    await tx.backupJob.createMany({ data: backupJobs });
    await tx.instance.createMany({ data: instances });
    await tx.$executeRaw`UPDATE "ChangeCounter" SET epoch = DEFAULT`;

    const change = await beginChange(tx, caller);
    const { revocations, kept } = await keepRevoked(tx, replaced, change.at);
    const access = await accessChanges(tx, replaced, kept);
    const ofWebhooks = await keepAddresses(tx, addresses, change.at);
    const summary = `${await summarise(tx, createdAt, laterChanges, access)} ${ofWebhooks}`.trim();
    await recordChange(change, {
      action: RESTORE_ACTION,
      summary,
      after: { createdAt, version, ...access, revocations },
    });
    const receipt = { change: change.number, summary, undoable: false };
    await idempotencyKey?.use(tx, receipt);
    return receipt;
  });

  store.bus.publish(CHANGE, { number: receipt.change, action: RESTORE_ACTION } satisfies ChangeNotice);
  store.bus.publish(RESYNC);
  // The restore has happened, whatever becomes of this.
  await onEachTable(store.db, "ANALYZE").catch((error: unknown) => store.log.warn({ err: error }, "ANALYZE failed"));
  return receipt;
}

/** PostgreSQL's classes 22 and 23 are values that it cannot read, and rows that break a constraint. */
function blameBadRows(error: Error): never {
  const cause = /Code: `2[23]\w{3}`\. Message: `(.*)`/.exec(error.message)?.[1];
  throw cause ? damaged(cause) : error;
}

async function dropEverything(tx: WriteTx): Promise<void> {
  const quoted = (names: string[]): string => [...new Set(names)].map((name) => `"${name}"`).join(", ");
  await tx.$executeRawUnsafe(
    `DROP TABLE IF EXISTS _prisma_migrations, ${quoted(createdByMigrations("TABLE"))} CASCADE`,
  );
  await tx.$executeRawUnsafe(`DROP TYPE IF EXISTS ${quoted(createdByMigrations("TYPE"))} CASCADE`);
}

/** A statement that PostgreSQL writes from its catalogue, with names quoted as they need. */
function format(template: string, values: Sql): Expression<string> {
  return computed(sql`format(${template}::text, ${values})`);
}

async function loadRows(tx: WriteTx, file: Blob): Promise<void> {
  const tables = (await ownTables(tx)).map(({ name }) => name);
  const isOwn = texts(tables.map((name) => `"${name}"`));

  // Tables refer to each other in circles, so references are checked once, when they are put back.
  const references = await select(
    tx,
    {
      drop: format("ALTER TABLE %s DROP CONSTRAINT %I", sql`conrelid::regclass, conname`),
      add: format("ALTER TABLE %s ADD CONSTRAINT %I %s", sql`conrelid::regclass, conname, pg_get_constraintdef(oid)`),
    },
    sql`FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY(${isOwn}::regclass[])`,
  );
  for (const { drop } of references) await tx.$executeRawUnsafe(drop);
  // Migrations put in rows that the backup also has.
  for (const table of tables) await tx.$executeRawUnsafe(`DELETE FROM "${table}"`);

  await readBackup(file, async (table, batch) => {
    if (!tables.includes(table)) throw damaged(`it has rows for ${table}, which is no table of its version`);
    await tx.$executeRawUnsafe(
      `INSERT INTO "${table}" SELECT * FROM json_populate_recordset(NULL::"${table}", $1::text::json -> 'rows')`,
      batch,
    );
  });

  for (const { add } of references) await tx.$executeRawUnsafe(add);
  const sequences = await select(
    tx,
    { advance: format("SELECT setval(%L, max(%I)) FROM %s", sql`sequence, attname, attrelid::regclass`) },
    sql`FROM pg_attribute, pg_get_serial_sequence(attrelid::regclass::text, attname) AS sequence
    WHERE attrelid = ANY(${isOwn}::regclass[]) AND attnum > 0 AND NOT attisdropped AND sequence IS NOT NULL`,
  );
  for (const { advance } of sequences) await tx.$executeRawUnsafe(advance);
}
