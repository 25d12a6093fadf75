import type { AccessFacts, Closing, Interval, Removal } from "@/lib/access/decide";
import type { AuditAction } from "@/lib/api/audit-actions";
import type { Named, VehicleRef } from "@/lib/api/contract/refs";
import { SEASON_STARTED_IN } from "@/lib/server/core/changes/season";
import type { Tx } from "@/lib/server/core/database/database";
import {
  columnsOf,
  computed,
  derived,
  either,
  list,
  literal,
  milliseconds,
  NULL,
  object,
  pick,
  selectOne,
  subquery,
  type Columns,
  type Expression,
} from "@/lib/server/core/database/select";
import { raw, sql } from "@/lib/server/core/database/sql";
import { named, vehicleRef } from "@/lib/server/fleet/columns";

export interface History extends AccessFacts {
  now: number;
  character: Named | null;
  vehicle: VehicleRef | null;
}

const e = columnsOf("AuditEntry", "e");
const asked = derived<{ character: string; vehicle: string }>("asked");

/** What kind of row the entry `e` removed, if it is a removal. */
const REMOVED_KIND = computed<Closing["removed"]>(
  sql`CASE WHEN e.action IN ('character.remove', 'vehicle.remove', 'group.remove') THEN split_part(e.action, '.', 1) END`,
);

/** Who made the change `e`, and why. */
type Cause = Columns<Pick<Closing, "actor" | "reason">>;

function intervalOf(
  row: Columns<{ startedAt: Date; endedAt: Date | null; endedIn: number | null }>,
  cause: Cause,
): Columns<Required<Interval>> {
  return {
    from: milliseconds(row.startedAt),
    to: milliseconds(row.endedAt),
    closedBy: subquery(
      object({ ...cause, removed: REMOVED_KIND }),
      sql`FROM "AuditEntry" e WHERE ${e.number} = ${row.endedIn}`,
    ),
  };
}

/** A row records only a removal that still stands. Earlier ones are read from the audit log. */
function removalsOf(of: Removal["of"], table: "Character" | "Vehicle", cause: Cause): Expression<Removal[]> {
  const [remove, restore]: AuditAction[] = [`${of}.remove`, `${of}.restore`];
  const restoredAt = computed<Date | null>(sql`(SELECT min(back.at) FROM "AuditEntry" back
    WHERE back.undoes = e.number OR (back."subjectId" = thing.id AND back.action = ${restore} AND back.number > e.number))`);
  const stands = sql`e.number = thing."removedIn"`;
  return list(
    object({ of: literal(of), ...cause, from: milliseconds(e.at), to: either(stands, NULL, milliseconds(restoredAt)) }),
    sql`FROM ${raw(`"${table}"`)} thing JOIN "AuditEntry" e ON ${stands} OR (e."subjectId" = thing.id AND e.action = ${remove})
      WHERE thing.id = ${asked[of]} AND e.number > ${SEASON_STARTED_IN} AND (${stands} OR ${restoredAt} IS NOT NULL)`,
  );
}

/** All that was recorded between a character and a vehicle. It is one statement, so that it sees one snapshot. */
export async function readHistory(
  tx: Tx,
  { characterId, vehicleId }: { characterId: string; vehicleId: string },
  withReasons: boolean,
): Promise<History> {
  const [o, m, g] = [columnsOf("Ownership", "o"), columnsOf("Membership", "m"), columnsOf("Grant", "g")];
  const i = columnsOf("Impound", "i");
  const cause = { actor: e.actorName, reason: withReasons ? e.reason : literal("") };
  const { characterRemovals, vehicleRemovals, ...history } = await selectOne(
    tx,
    {
      now: milliseconds(computed<Date>(sql`greatest(clock_timestamp(), counter.at)`)),
      character: named("Character", asked.character),
      vehicle: vehicleRef(asked.vehicle),
      ownerships: list(
        object({ ...intervalOf(o, cause), since: milliseconds(o.since), group: named("Group", o.groupId) }),
        sql`FROM "Ownership" o WHERE ${o.vehicleId} = ${asked.vehicle}
          AND coalesce(${o.characterId}, ${asked.character}) = ${asked.character}`,
      ),
      impounds: list(
        object({ ...intervalOf(i, cause), ...pick(i, "impoundedBy", "reason"), since: milliseconds(i.since) }),
        sql`FROM "Impound" i WHERE ${i.vehicleId} = ${asked.vehicle}`,
      ),
      memberships: list(
        object({ ...intervalOf(m, cause), groupId: m.groupId }),
        sql`FROM "Membership" m WHERE ${m.characterId} = ${asked.character}`,
      ),
      grants: list(
        object({
          ...intervalOf(g, cause),
          ...pick(g, "id", "level", "givenBy", "reason", "ending", "endedBy"),
          group: named("Group", g.groupId),
          expiresAt: milliseconds(g.expiresAt),
        }),
        sql`FROM "Grant" g WHERE ${g.vehicleId} = ${asked.vehicle}
          AND coalesce(${g.characterId}, ${asked.character}) = ${asked.character} ORDER BY ${g.id}`,
      ),
      characterRemovals: removalsOf("character", "Character", cause),
      vehicleRemovals: removalsOf("vehicle", "Vehicle", cause),
    },
    sql`FROM "ChangeCounter" counter, (SELECT ${characterId}::text AS character, ${vehicleId}::text AS vehicle) asked`,
  );
  return { ...history, removals: [...characterRemovals, ...vehicleRemovals] };
}
