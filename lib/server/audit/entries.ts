import type { AuditAction } from "@/lib/api/audit-actions";
import type { AuditEntry, AuditFilter } from "@/lib/api/contract/audit";
import type { Page } from "@/lib/api/contract/base";
import { SEASON_STARTED_IN } from "@/lib/server/core/changes/season";
import type { Tx } from "@/lib/server/core/database/database";
import { readPage, type SortKey } from "@/lib/server/core/database/keyset";
import { idsMatching, matchesSearch, type Among } from "@/lib/server/core/database/search";
import { columnsOf, iso, isTrue, pick, subquery } from "@/lib/server/core/database/select";
import { all, instant, raw, sql, type Sql } from "@/lib/server/core/database/sql";
import { isTruncated } from "@/lib/server/fleet/undo/intervals-of";

const e = columnsOf("AuditEntry", "e");
const other = columnsOf("AuditEntry", "other");

const UNDONE_BY = subquery(other.number, sql`FROM "AuditEntry" other WHERE ${other.undoes} = ${e.number}`);
const IS_THIS_SEASON = sql`e.number >= ${SEASON_STARTED_IN}`;
const COLUMNS = {
  ...pick(e, "number", "actorCharacterId", "action", "subjectId", "summary", "reason", "before", "after", "undoes"),
  at: iso(e.at),
  actor: e.actorName,
  undoneBy: UNDONE_BY,
  earlierSeason: isTrue(sql`NOT ${IS_THIS_SEASON}`),
  undoable: isTrue(sql`${e.undoable} AND ${IS_THIS_SEASON} AND ${UNDONE_BY} IS NULL`),
  undoneAction: subquery(other.action, sql`FROM "AuditEntry" other WHERE ${other.number} = ${e.undoes}`),
};

type Touched = "Vehicle" | "Character" | "Group";

function changesOf(table: Touched, ids: Sql): Sql {
  return sql`SELECT change FROM ${raw(`"${table}Change"`)} WHERE ${raw(`"${table.toLowerCase()}Id"`)} IN (${ids})`;
}

const touches = (table: Touched, id: string): Sql => sql`e.number IN (${changesOf(table, sql`${id}`)})`;

/** A note changes nothing about a character, but belongs in their history. */
const notesAbout = (id: string): Sql =>
  sql`SELECT number FROM "AuditEntry" WHERE action = ${"note.add" satisfies AuditAction} AND "subjectId" = ${id}
    AND number > ${SEASON_STARTED_IN}`;

/** An id that a character or a vehicle has now meant another in an earlier season. */
const hasSubject = (id: string): Sql => sql`e."subjectId" = ${id} AND (${IS_THIS_SEASON}
  OR NOT EXISTS (SELECT FROM "Character" WHERE id = ${id} UNION ALL SELECT FROM "Vehicle" WHERE id = ${id}))`;

const madeBy = (id: string): Sql => sql`SELECT number FROM "AuditEntry" WHERE "actorCharacterId" = ${id}`;

/** A bulk change's summary names nobody, so a change is also found by the name of anything that it touched. */
function matching(search: string): (Sql | Among)[] {
  const byName = (table: Touched): Among => ({
    column: sql`e.number`,
    ids: changesOf(table, idsMatching(table, search)),
  });
  return [matchesSearch(sql`e.search`, search), byName("Group"), byName("Vehicle"), byName("Character")];
}

/** `#12` and `change 12` mean that change alone. A bare 12 may also be part of a plate, so that change comes first. */
function searchFor(search: string | undefined): { anyOf: (Sql | Among)[]; leading: SortKey[] } {
  if (!search) return { anyOf: [], leading: [] };
  const [, prefix, digits] = /^(#|change #?)?(\d{1,9})$/i.exec(search) ?? [];
  if (!digits) return { anyOf: matching(search), leading: [] };
  const isIt = `e.number = ${Number(digits)}`;
  if (prefix) return { anyOf: [raw(isIt)], leading: [] };
  return { anyOf: [raw(isIt), ...matching(search)], leading: [[`(${isIt})::int`, "int"]] };
}

/** A time written to the second means all of that second. */
const endOf = (time: string): string => time.replace(/(?<=T\d\d:\d\d:\d\d)(?=[Z+-])/, ".999");

export async function listEntries(
  tx: Tx,
  input: AuditFilter & { cursor?: string; limit: number },
): Promise<Page<AuditEntry>> {
  const { search, action, actorId, subjectId, vehicleId, characterId, groupId, from, to } = input;
  const { anyOf, leading } = searchFor(search);
  const page = await readPage(tx, {
    ...input,
    select: COLUMNS,
    from: sql`"AuditEntry" e`,
    where: all(
      action && (action.includes(".") ? sql`e.action = ${action}` : sql`starts_with(e.action, ${`${action}.`})`),
      actorId && sql`e."actorId" = ${actorId}`,
      subjectId && hasSubject(subjectId),
      vehicleId && touches("Vehicle", vehicleId),
      characterId &&
        sql`e.number IN (${changesOf("Character", sql`${characterId}`)} UNION ALL ${notesAbout(characterId)} UNION ALL ${madeBy(characterId)})`,
      groupId && touches("Group", groupId),
      from && sql`e.at >= ${instant(from)}`,
      to && sql`e.at <= ${instant(endOf(to))}`,
    ),
    anyOf,
    sort: [...leading, ["e.number", "int"]],
    direction: "desc",
  });
  return {
    ...page,
    items: page.items.map(({ undoneAction, ...entry }) => ({
      ...entry,
      truncated: isTruncated({ ...entry, action: undoneAction ?? entry.action }),
    })),
  };
}
