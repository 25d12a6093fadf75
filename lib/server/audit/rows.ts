// Every row that a change affected. Its entry holds only the first few; the rest carry the change's number.
import type { AuditAction } from "@/lib/api/audit-actions";
import type { AffectedRow } from "@/lib/api/contract/audit";
import type { Page } from "@/lib/api/contract/base";
import type { Tx } from "@/lib/server/core/database/database";
import { everyRow, readPage, type PageQuery } from "@/lib/server/core/database/keyset";
import { iso, join, raw, sql, type Sql } from "@/lib/server/core/database/sql";
import { invalid, notFound } from "@/lib/server/core/errors";
import { named, vehicleRef } from "@/lib/server/fleet/columns";
import { sameGrant } from "@/lib/server/fleet/intervals";
import { SAVES_MANY } from "@/lib/server/fleet/undo/intervals-of";

type Source = Pick<PageQuery, "select" | "from" | "where" | "sort">;

function columns(values: Partial<Record<keyof AffectedRow, Sql>>): Sql {
  const names = ["type", "outcome", "vehicle", "character", "group", "level", "before", "after"] as const;
  return join(names.map((name) => sql`${values[name] ?? sql`NULL::text`} AS ${raw(`"${name}"`)}`));
}

const text = (value: AffectedRow["type" | "outcome"]): Sql => sql`${value}::text`;
const terms = (alias: string): Sql =>
  sql`json_build_object('expiresAt', ${iso(`${alias}."expiresAt"`)}, 'reason', ${raw(alias)}.reason)`;

/** A grant that was replaced and its like that started are one that changed. Only an edit can leave one without a like. */
function grantSources(number: number, isEdit: boolean): Source[] {
  const source = (where: Sql, values: Parameters<typeof columns>[0]): Source => ({
    select: columns({
      type: text("grant"),
      vehicle: vehicleRef(`g."vehicleId"`),
      character: named("Character", `g."characterId"`),
      group: named("Group", `g."groupId"`),
      level: sql`g.level::text`,
      ...values,
    }),
    from: sql`"Grant" g`,
    where,
    sort: [["g.id", "int"]],
  });
  // "+ 0" keeps the planner to the vehicle's few grants. Starting from the change's, it would read them all for each.
  const ofLike = (condition: Sql): Sql =>
    sql`(SELECT ${terms("other")} FROM "Grant" other WHERE ${sameGrant("other", "g")} AND ${condition})`;
  const replaced = ofLike(sql`other."endedIn" + 0 = ${number} AND other.ending = 'replaced'`);
  const isGone = isEdit ? sql`${ofLike(sql`other."startedIn" + 0 = ${number}`)} IS NULL` : sql`g.ending <> 'replaced'`;
  return [
    source(sql`g."endedIn" = ${number} AND ${isGone}`, { outcome: text("ended"), before: terms("g") }),
    source(sql`g."startedIn" = ${number}`, {
      outcome: sql`CASE WHEN ${replaced} IS NULL THEN 'started' ELSE 'changed' END`,
      before: replaced,
      after: terms("g"),
    }),
  ];
}

function intervalSources(number: number, type: "ownership" | "membership"): Source[] {
  const [table, of] =
    type === "ownership"
      ? [sql`"Ownership"`, { vehicle: vehicleRef(`i."vehicleId"`) }]
      : [sql`"Membership"`, { group: named("Group", `i."groupId"`) }];
  return (["ended", "started"] as const).map((outcome) => ({
    select: columns({
      type: text(type),
      outcome: text(outcome),
      character: named("Character", `i."characterId"`),
      ...of,
    }),
    from: sql`${table} i`,
    where: sql`i.${raw(`"${outcome}In"`)} = ${number}`,
    sort: [["i.id", "int"]],
  }));
}

/** The characters or vehicles that an import, its undo or an upload saved. */
function savedSource(number: number, type: "character" | "vehicle"): Source {
  const id = `c."${type}Id"`;
  const [table, ref] =
    type === "character" ? [sql`"CharacterChange"`, named("Character", id)] : [sql`"VehicleChange"`, vehicleRef(id)];
  const kept = sql`FROM "ImportedRow" WHERE change = c.change AND id = ${raw(id)}`;
  const values = (side: string): Sql => sql`(SELECT (${raw(side)} - 'modelId') || jsonb_strip_nulls(
    jsonb_build_object('model', (SELECT name FROM "VehicleModel" WHERE id = ${raw(side)} ->> 'modelId'))) ${kept})`;
  return {
    select: columns({
      type: text(type),
      outcome: sql`coalesce(
        (SELECT CASE WHEN before IS NULL THEN 'added' WHEN after IS NULL THEN 'removed' ELSE 'changed' END ${kept}), 'saved')`,
      [type]: ref,
      before: values("before"),
      after: values("after"),
    }),
    // An id is unique only within one change.
    from: sql`(SELECT * FROM ${table} WHERE change = ${number}) c`,
    where: sql`TRUE`,
    sort: [[id, "text"]],
  };
}

async function sourcesOf(tx: Tx, number: number): Promise<Source[]> {
  const entry = await tx.auditEntry.findUnique({ where: { number }, select: { action: true, undoes: true } });
  if (!entry) throw notFound(`There is no change number ${number}.`);
  const undone =
    entry.undoes && (await tx.auditEntry.findUnique({ where: { number: entry.undoes }, select: { action: true } }));
  const action = (undone || entry).action as AuditAction;
  return [
    ...(SAVES_MANY[action] ?? []).map((type) => savedSource(number, type)),
    ...intervalSources(number, "ownership"),
    ...grantSources(number, entry.action === "grant.update"),
    ...intervalSources(number, "membership"),
  ];
}

/** Pages through each source in turn. A cursor is a source's place in the list, and the cursor within it. */
export async function listAffectedRows(
  tx: Tx,
  { change, cursor = "0.", limit }: { change: number; cursor?: string; limit: number },
): Promise<Page<AffectedRow>> {
  const sources = await sourcesOf(tx, change);
  const [, first, within] = /^(\d)\.(.*)$/.exec(cursor) ?? [];
  if (!first) throw invalid({ cursor: "This cursor is not from this list. Start again from the first page." });

  const items: AffectedRow[] = [];
  for (const [index, source] of sources.entries()) {
    if (index < Number(first)) continue;
    const room = limit - items.length;
    const page = await readPage<AffectedRow>(tx, {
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
  const counts = (await sourcesOf(tx, change)).map((source) => sql`(SELECT count(*) ${everyRow(source)})`);
  const [row] = await tx.$queryRaw<{ total: number }[]>`SELECT (${join(counts, " + ")})::int AS total`;
  return row!.total;
}
