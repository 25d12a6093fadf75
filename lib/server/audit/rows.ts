// Every row that a change affected. Its entry holds only the first few; the rest carry the change's number.
import type { AuditAction } from "@/lib/api/audit-actions";
import type { AffectedRow } from "@/lib/api/contract/audit";
import type { Page } from "@/lib/api/contract/base";
import { requireThisSeason } from "@/lib/server/core/changes/season";
import type { Tx } from "@/lib/server/core/database/database";
import type {
  CharacterChange,
  Membership,
  Ownership,
  VehicleChange,
} from "@/lib/server/core/database/generated/client";
import { everyRow, readPage, type PageQuery } from "@/lib/server/core/database/keyset";
import {
  asText,
  columnsOf,
  computed,
  count,
  derived,
  iso,
  literal,
  object,
  select,
  subquery,
  type Columns,
  type Expression,
} from "@/lib/server/core/database/select";
import { raw, sql, type Sql } from "@/lib/server/core/database/sql";
import { invalid, notFound } from "@/lib/server/core/errors";
import { named, vehicleRef } from "@/lib/server/fleet/columns";
import { sameGrant } from "@/lib/server/fleet/intervals";
import { SAVES_MANY } from "@/lib/server/fleet/undo/intervals-of";

type Selected = Columns<AffectedRow>;
type Source = Pick<PageQuery<Selected>, "select" | "from" | "where" | "sort">;

const NONE = computed<null>(sql`NULL::text`);
const EMPTY_ROW = { vehicle: NONE, character: NONE, group: NONE, level: NONE, before: NONE, after: NONE };

const g = columnsOf("Grant", "g");
const other = columnsOf("Grant", "other");

function terms(grant: typeof g): Expression<{ expiresAt: string | null; reason: string }> {
  return object({ expiresAt: iso(grant.expiresAt), reason: grant.reason });
}

/**
 * A grant that ended and the same grant that started in its place show as one that changed.
 * Only an edit can replace one with a different grant.
 */
function grantSources(number: number, isEdit: boolean): Source[] {
  const source = (where: Sql, values: Pick<Selected, "outcome"> & Partial<Selected>): Source => ({
    select: {
      ...EMPTY_ROW,
      type: literal("grant"),
      vehicle: vehicleRef(g.vehicleId),
      character: named("Character", g.characterId),
      group: named("Group", g.groupId),
      level: asText(g.level),
      ...values,
    },
    from: sql`"Grant" g`,
    where,
    sort: [["g.id", "int"]],
  });
  // "+ 0" keeps the planner to the vehicle's few grants. Starting from the change's, it would read them all for each.
  const termsOfSame = (condition: Sql): Selected["before"] =>
    subquery(terms(other), sql`FROM "Grant" other WHERE ${sameGrant("other", "g")} AND ${condition}`);
  const replaced = termsOfSame(sql`other."endedIn" + 0 = ${number} AND other.ending = 'replaced'`);
  const isGone = isEdit
    ? sql`${termsOfSame(sql`other."startedIn" + 0 = ${number}`)} IS NULL`
    : sql`g.ending <> 'replaced'`;
  return [
    source(sql`g."endedIn" = ${number} AND ${isGone}`, { outcome: literal("ended"), before: terms(g) }),
    source(sql`g."startedIn" = ${number}`, {
      outcome: computed(sql`CASE WHEN ${replaced} IS NULL THEN 'started' ELSE 'changed' END`),
      before: replaced,
      after: terms(g),
    }),
  ];
}

function intervalSources(number: number, type: "ownership" | "membership"): Source[] {
  const i = derived<Ownership & Membership>("i");
  const [table, of] =
    type === "ownership" ? [sql`"Ownership"`, { vehicle: vehicleRef(i.vehicleId) }] : [sql`"Membership"`, {}];
  return (["ended", "started"] as const).map((outcome) => ({
    select: {
      ...EMPTY_ROW,
      type: literal(type),
      outcome: literal(outcome),
      character: named("Character", i.characterId),
      group: named("Group", i.groupId),
      ...of,
    },
    from: sql`${table} i`,
    where: sql`i.${raw(`"${outcome}In"`)} = ${number}`,
    sort: [["i.id", "int"]],
  }));
}

function impoundSources(number: number): Source[] {
  const i = columnsOf("Impound", "i");
  return (["ended", "started"] as const).map((outcome) => ({
    select: {
      ...EMPTY_ROW,
      type: literal("impound"),
      outcome: literal(outcome),
      vehicle: vehicleRef(i.vehicleId),
      [outcome === "ended" ? "before" : "after"]: object({ reason: i.reason }),
    },
    from: sql`"Impound" i`,
    where: sql`${i[`${outcome}In`]} = ${number}`,
    sort: [["i.id", "int"]],
  }));
}

/** The characters or vehicles that an import, its undo or an upload saved. */
function savedSource(number: number, type: "character" | "vehicle"): Source {
  const id = derived<CharacterChange & VehicleChange>("c")[`${type}Id`];
  const [table, of] =
    type === "character"
      ? [sql`"CharacterChange"`, { character: named("Character", id) }]
      : [sql`"VehicleChange"`, { vehicle: vehicleRef(id) }];
  const kept = sql`FROM "ImportedRow" WHERE change = c.change AND id = ${id}`;
  const values = (side: "before" | "after"): Selected["before"] =>
    computed(sql`(SELECT (${raw(side)} - 'modelId') || jsonb_strip_nulls(
    jsonb_build_object('model', (SELECT name FROM "VehicleModel" WHERE id = ${raw(side)} ->> 'modelId'))) ${kept})`);
  return {
    select: {
      ...EMPTY_ROW,
      type: literal(type),
      outcome: computed(sql`coalesce(
        (SELECT CASE WHEN before IS NULL THEN 'added' WHEN after IS NULL THEN 'removed' ELSE 'changed' END ${kept}), 'saved')`),
      ...of,
      before: values("before"),
      after: values("after"),
    },
    // An id is unique only within one change.
    from: sql`(SELECT * FROM ${table} WHERE change = ${number}) c`,
    where: sql`TRUE`,
    sort: [[id.sql, "text"]],
  };
}

async function sourcesOf(tx: Tx, number: number): Promise<Source[]> {
  const entry = await tx.auditEntry.findUnique({ where: { number }, select: { action: true, undoes: true } });
  if (!entry) throw notFound(`There is no change number ${number}.`);
  await requireThisSeason(tx, number, "The rows of this change were cleared with its season.");
  const undone =
    entry.undoes && (await tx.auditEntry.findUnique({ where: { number: entry.undoes }, select: { action: true } }));
  const action = (undone || entry).action as AuditAction;
  return [
    ...(SAVES_MANY[action] ?? []).map((type) => savedSource(number, type)),
    ...intervalSources(number, "ownership"),
    ...grantSources(number, entry.action === "grant.update"),
    ...intervalSources(number, "membership"),
    ...impoundSources(number),
  ];
}

/** Pages through each source in turn. A cursor is a source's place in the list, and the cursor within it. */
export async function listAffectedRows(
  tx: Tx,
  { change, cursor = "0.", limit }: { change: number; cursor?: string; limit: number },
): Promise<Page<AffectedRow>> {
  const sources = await sourcesOf(tx, change);
  const [, first, within] = /^(\d+)\.(.*)$/.exec(cursor) ?? [];
  if (!first) throw invalid({ cursor: "This cursor is not from this list. Start again from the first page." });

  const items: AffectedRow[] = [];
  for (const [index, source] of sources.entries()) {
    if (index < Number(first)) continue;
    const room = limit - items.length;
    const page = await readPage(tx, {
      ...source,
      cursor: index === Number(first) ? within : undefined,
      limit: room || 1,
    });
    if (room === 0 && page.items.length > 0) return { items, nextCursor: `${index}.` };
    items.push(...page.items);
    if (page.nextCursor) return { items, nextCursor: `${index}.${page.nextCursor}` };
  }
  return { items, nextCursor: null };
}

export async function countAffectedRows(tx: Tx, change: number): Promise<number> {
  const sources = await sourcesOf(tx, change);
  const [counts] = await select(
    tx,
    Object.fromEntries(sources.map((source, index) => [`source${index}`, count(everyRow(source))])),
  );
  return Object.values(counts!).reduce((total, rows) => total + rows, 0);
}
