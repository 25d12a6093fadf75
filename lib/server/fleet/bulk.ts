import type { ParsedInputs } from "@/lib/api/contract";
import { reasonSchema } from "@/lib/api/contract/base";
import { MAX_BULK_GRANTS, type BulkResult, type GrantFilter, type Selection } from "@/lib/api/contract/grants";
import type { PreviewPage } from "@/lib/api/contract/previews";
import { intervalEntry } from "./undo/intervals-of";
import { describeEffect } from "./previews/describe-effect";
import { readIntervals, type Effect } from "./previews/effect";
import { checkFingerprint } from "./previews/preview";
import { databaseNow, write, type Change, type Entry, type Writer } from "@/lib/server/core/changes/write";
import { inSnapshot, type Tx } from "@/lib/server/core/database/database";
import { everyRow, type RowFilter } from "@/lib/server/core/database/keyset";
import { asText, columnsOf, derived, iso, pick, select } from "@/lib/server/core/database/select";
import { all, instant, numbers, raw, sql, table, texts, type Sql } from "@/lib/server/core/database/sql";
import { conflict, invalid } from "@/lib/server/core/errors";
import { characterRows } from "./characters";
import { GRANTEE, vehicleRef } from "./columns";
import { grantRows } from "./grant-list";
import { checkIsAhead } from "./grants";
import { isImpounded } from "./impounds";
import {
  amendGrants,
  endGrants,
  giveGrants,
  GRANT_END,
  GRANT_KEY_COLUMNS,
  hasKeyAmong,
  type NewGrant,
} from "./intervals";
import { requireGroup } from "./lookup";
import { vehicleRows } from "./vehicle-list";
import { counted, untilText } from "./wording";

const SAMPLE_SIZE = 50;
const MANY_GRANTS = 5000;
const NOTHING_TO_DO = "No grant needs to change.";
const END = raw(GRANT_END);

interface Candidate extends NewGrant {
  /** False for one that is already as asked, or that would lend an impounded vehicle. */
  applies: boolean;
  /** The open grant with its key. */
  openId: number | null;
}

interface BulkAction {
  /** Rows `g` of a grant's key, with `"expiresAt"` and `reason` as they would be, `applies` and `"openId"`. */
  candidates: (tx: Tx, now: Date) => Promise<Sql> | Sql;
  apply: (change: Change, grants: NewGrant[]) => Promise<unknown>;
  action: Entry["action"];
  /** The ends are these hours after each grant's own, or after the write for one that has expired. */
  byHours?: number;
  summary: (grants: string) => string;
}

/** The preview and the action choose their rows by the same query. A preview only reads, however many they are. */
async function runBulk(
  writer: Writer,
  input: { dryRun: boolean; expectedCount?: number; fingerprint?: string; reason?: string } & PreviewPage,
  bulk: BulkAction,
): Promise<BulkResult> {
  if (input.dryRun) {
    return inSnapshot(writer.store.db, async (tx) => {
      const now = await databaseNow(tx);
      const { grants, result } = await plan(tx, now, bulk);
      return { ...result, preview: await describeEffect(tx, now, await plannedEffect(tx, now, bulk, grants), input) };
    });
  }

  let result!: BulkResult;
  const receipt = await write(writer, async (change) => {
    const { tx, at } = change;
    const planned = await plan(tx, at, bulk);
    if (input.fingerprint !== undefined)
      checkFingerprint(
        input.fingerprint,
        await describeEffect(tx, at, await plannedEffect(tx, at, bulk, planned.grants)),
      );
    const { count } = (result = planned.result);
    if (input.expectedCount !== undefined && input.expectedCount !== count) {
      throw conflict(
        `The preview had ${counted(input.expectedCount, "grant")}, but there would now be ${count}. Nothing was changed: preview again.`,
      );
    }
    if (count === 0) return { unchanged: NOTHING_TO_DO };
    await bulk.apply(change, planned.grants);
    // The next preview is planned from statistics, which the embedded database does not gather in time.
    if (count >= MANY_GRANTS) await tx.$executeRaw`ANALYZE "Grant"`;
    return intervalEntry(change, {
      action: bulk.action,
      summary: bulk.summary(counted(count, "grant")),
      reason: input.reason,
    });
  });
  return { ...result, receipt };
}

async function plan(tx: Tx, now: Date, bulk: BulkAction): Promise<{ grants: Candidate[]; result: BulkResult }> {
  const g = columnsOf("Grant", "g");
  const terms = { level: asText(g.level), expiresAt: iso(g.expiresAt) };
  const candidates = await select(
    tx,
    {
      ...pick(g, "vehicleId", "characterId", "groupId", "reason"),
      ...terms,
      ...pick(derived<Candidate>("g"), "applies", "openId"),
    },
    sql`FROM (${await bulk.candidates(tx, now)}) g LIMIT ${MAX_BULK_GRANTS + 1}`,
  );
  if (candidates.length > MAX_BULK_GRANTS)
    throw invalid({ "": `One action takes at most ${counted(MAX_BULK_GRANTS, "grant")}. Select fewer.` });

  const grants = candidates.filter(({ applies }) => applies);
  const sample = await select(
    tx,
    { vehicle: vehicleRef(g.vehicleId), grantee: GRANTEE, ...terms },
    sql`FROM ${table(grants.slice(0, SAMPLE_SIZE), `${GRANT_KEY_COLUMNS}, "expiresAt" timestamptz`, "g")}`,
  );
  return {
    grants,
    result: { count: grants.length, skipped: candidates.length - grants.length, sample, preview: null, receipt: null },
  };
}

async function plannedEffect(tx: Tx, now: Date, { action, byHours }: BulkAction, grants: Candidate[]): Promise<Effect> {
  const openIds = grants.flatMap(({ openId }) => openId ?? []);
  const ended = await readIntervals(tx, now, { grant: sql`id = ANY(${numbers(openIds)})` });
  const inForce = new Set<number | null | undefined>(ended.map(({ id }) => id));
  const started = (action === "grant.bulk-revoke" ? [] : grants).map(
    ({ vehicleId, characterId = null, groupId = null, level, expiresAt, openId }) => ({
      ...{ type: "grant" as const, vehicleId, characterId, groupId, level, expiresAt },
      endsFromNow: byHours !== undefined && !inForce.has(openId),
    }),
  );
  return { ended, started, details: [action, byHours], unchanged: grants.length === 0 ? NOTHING_TO_DO : undefined };
}

/** The ids of selected vehicles or characters that have not been removed. */
function selectedIds<Filter extends object>(
  selection: Selection<string, Filter>,
  rows: (filter: Partial<Filter>) => RowFilter,
): Sql {
  const isPicked =
    "ids" in selection ? sql`id = ANY(${texts(selection.ids)})` : sql`id <> ALL(${texts(selection.except ?? [])})`;
  return sql`SELECT id ${everyRow(rows("matching" in selection ? selection.matching : {}))} AND ${all(sql`"removedAt" IS NULL`, isPicked)}`;
}

export function selectedGrants(selection: Selection<number, GrantFilter>): Sql {
  return "ids" in selection
    ? sql`FROM "Grant" g WHERE g.id = ANY(${numbers(selection.ids)})`
    : sql`${everyRow(grantRows(selection.matching))} AND g.id <> ALL(${numbers(selection.except ?? [])})`;
}

const KEY = raw(`g.id AS "openId", g."vehicleId", g."characterId", g."groupId", g.level`);

/** The grant `g`, if it is in force, is only made longer. It keeps its reason, and gains this one if both fit. */
function withEarlierReason(reason: string, now: Date): Sql {
  const both = sql`g.reason || '; ' || ${reason}::text`;
  return sql`CASE
    WHEN g.id IS NULL OR ${END} <= ${instant(now)} OR g.reason = '' THEN ${reason}::text
    WHEN strpos(g.reason, ${reason}::text) > 0 OR length(${both}) > ${reasonSchema.maxLength}::int THEN g.reason
    ELSE ${both} END`;
}

export function bulkGive(writer: Writer, input: ParsedInputs["grants"]["bulkGive"]): Promise<BulkResult> {
  const { vehicles, to, level, expiresAt = null, reason = "" } = input;
  return runBulk(writer, input, {
    async candidates(tx, now) {
      checkIsAhead(expiresAt, now, "expiresAt");
      // Joined on the one column, the open grant is found by its unique index.
      const holder = raw("groupId" in to ? `"groupId"` : `"characterId"`);
      const grantees =
        "groupId" in to
          ? sql`SELECT NULL::text AS "characterId", ${(await requireGroup(tx, to.groupId, { field: "to.groupId" })).id}::text AS "groupId"`
          : sql`SELECT id AS "characterId", NULL::text AS "groupId" FROM (${selectedIds(to.characters, characterRows)}) picked`;
      return sql`
        SELECT asked.*, ${instant(expiresAt)} AS "expiresAt", ${withEarlierReason(reason, now)} AS reason, g.id AS "openId",
          (g.id IS NULL OR ${END} < coalesce(${instant(expiresAt)}, 'infinity')) AND NOT ${isImpounded(sql`asked."vehicleId"`)} AS applies
        FROM (SELECT vehicle.id AS "vehicleId", grantee.*, ${level}::text::"Level" AS level
              FROM (${selectedIds(vehicles, vehicleRows)}) vehicle, (${grantees}) grantee) asked
        LEFT JOIN "Grant" g ON g."endedAt" IS NULL AND g."vehicleId" = asked."vehicleId" AND g.level = asked.level AND g.${holder} = asked.${holder}`;
    },
    apply: giveGrants,
    action: "grant.bulk-give",
    summary: (grants) => `Gave ${grants} of ${level}, ${untilText(expiresAt)}.`,
  });
}

export function bulkExtend(writer: Writer, input: ParsedInputs["grants"]["bulkExtend"]): Promise<BulkResult> {
  const { extension } = input;
  return runBulk(writer, input, {
    candidates(_tx, now) {
      if ("until" in extension) checkIsAhead(extension.until, now, "extension.until");
      const end =
        "until" in extension
          ? sql`coalesce(${instant(extension.until)}, 'infinity')`
          : sql`greatest(${END}, ${instant(now)}) + ${extension.byHours}::float8 * interval '1 hour'`;
      return sql`SELECT ${KEY}, nullif(${end}, 'infinity') AS "expiresAt", g.reason,
        g."endedAt" IS NULL AND ${end} > ${END} AND NOT ${isImpounded(sql`g."vehicleId"`)} AS applies ${selectedGrants(input.grants)}`;
    },
    apply: amendGrants,
    action: "grant.bulk-extend",
    byHours: "byHours" in extension ? extension.byHours : undefined,
    summary: (grants) =>
      `Extended ${grants} ${"until" in extension ? untilText(extension.until) : `by ${counted(extension.byHours, "hour")}`}.`,
  });
}

export function bulkRevoke(writer: Writer, input: ParsedInputs["grants"]["bulkRevoke"]): Promise<BulkResult> {
  return runBulk(writer, input, {
    candidates: (_tx, now) =>
      sql`SELECT ${KEY}, g."expiresAt", g.reason, g."endedAt" IS NULL AND ${END} > ${instant(now)} AS applies ${selectedGrants(input.grants)}`,
    apply: (change, grants) => endGrants(change, hasKeyAmong(grants), "revoked"),
    action: "grant.bulk-revoke",
    summary: (grants) => `Revoked ${grants}.`,
  });
}
