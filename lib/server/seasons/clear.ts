import type { WriteTx } from "@/lib/server/core/database/database";
import type { Prisma } from "@/lib/server/core/database/generated/client";

/** Every table, so that a new one does not compile until it is here. Whatever names a character or a vehicle is cleared. */
const TABLES: Record<Prisma.ModelName, "cleared" | "kept"> = {
  Character: "cleared",
  Vehicle: "cleared",
  Ownership: "cleared",
  Grant: "cleared",
  GrantReason: "cleared",
  Membership: "cleared",
  Impound: "cleared",
  Disagreement: "cleared",
  CharacterChange: "cleared",
  VehicleChange: "cleared",
  ImportedRow: "cleared",
  HostRequest: "cleared",
  HostCommand: "cleared",
  FindingRecord: "cleared",
  HelpCall: "cleared",
  Recording: "cleared",
  FindingsByModel: "cleared",
  FindingsByTime: "cleared",
  ReportedPlayer: "cleared",
  StaffNote: "cleared",
  Alert: "cleared",
  Delivery: "cleared",

  // Less the rows about what is cleared, and about removed groups.
  Group: "kept",
  GroupChange: "kept",
  FieldChange: "kept",

  ChangeCounter: "kept",
  AuditEntry: "kept",
  IdempotencyKey: "kept",
  Host: "kept",
  RescueRule: "kept",
  Webhook: "kept",
  WebhookAddress: "kept",
  FirstStep: "kept",
  Shape: "kept",
  VehicleModel: "kept",
  LayoutRevision: "kept",
  LayoutDraft: "kept",
  ModelThumbnail: "kept",
  SavedScenario: "kept",
  User: "kept",
  Session: "kept",
  Account: "kept",
  Verification: "kept",
  ApiToken: "kept",
  Authenticator: "kept",
  SignInPolicy: "kept",
  OneTimeLink: "kept",
  SigningSecret: "kept",
  BackupJob: "kept",
  Instance: "kept",
};

const CLEARED = Object.entries(TABLES)
  .flatMap(([table, fate]) => (fate === "cleared" ? `"${table}"` : []))
  .join(", ");

const REMOVED_GROUPS = `SELECT id FROM "Group" WHERE "removedAt" IS NOT NULL`;

/** The desk writes its records outside changes. They wait from here on, so that the backup has all that is cleared. */
export async function holdStill(tx: WriteTx): Promise<void> {
  await lock(tx, "SHARE");
}

/** TRUNCATE takes the same time and the same little log for any number of rows. */
export async function clearSeason(tx: WriteTx): Promise<void> {
  await lock(tx, "ACCESS EXCLUSIVE");
  await tx.$executeRawUnsafe(`TRUNCATE ${CLEARED}`);
  await deleteWhere(
    tx,
    "FieldChange",
    `"tableName" IN ('Character', 'Vehicle') OR "tableName" = 'Group' AND "rowId" IN (${REMOVED_GROUPS})`,
  );
  await deleteWhere(tx, "GroupChange", `"groupId" IN (${REMOVED_GROUPS})`);
  await deleteWhere(tx, "Group", `"removedAt" IS NOT NULL`);
}

/** Readers take these tables in any order, so it lets go and tries again before it could deadlock with one. */
async function lock(tx: WriteTx, mode: "SHARE" | "ACCESS EXCLUSIVE"): Promise<void> {
  await tx.$executeRawUnsafe(`DO $$ BEGIN
    SET LOCAL lock_timeout = '50ms';
    LOOP BEGIN
      LOCK TABLE ${CLEARED} IN ${mode} MODE;
      EXIT;
    EXCEPTION WHEN lock_not_available THEN PERFORM pg_sleep(0.1);
    END; END LOOP;
    SET LOCAL lock_timeout TO DEFAULT;
  END $$`);
}

/** In batches, since the embedded database trims its log only between statements. */
async function deleteWhere(tx: WriteTx, table: Prisma.ModelName, condition: string): Promise<void> {
  const batch = `DELETE FROM "${table}" WHERE ctid = ANY(ARRAY(SELECT ctid FROM "${table}" WHERE ${condition} LIMIT 10000))`;
  while ((await tx.$executeRawUnsafe(batch)) > 0);
}
