import type { ParsedInputs } from "@/lib/api/contract";
import type { Page } from "@/lib/api/contract/base";
import type { Disagreement } from "@/lib/api/contract/disagreements";
import type { Tx } from "@/lib/server/core/database/database";
import { everyRow, readPage, type RowFilter } from "@/lib/server/core/database/keyset";
import {
  asText,
  columnsOf,
  computed,
  count,
  either,
  iso,
  list,
  NULL,
  object,
  pick,
  selectOne,
  type Expression,
} from "@/lib/server/core/database/select";
import { sql } from "@/lib/server/core/database/sql";
import { vehicleRef } from "@/lib/server/fleet/columns";

const d = columnsOf("Disagreement", "d");
const h = columnsOf("Host", "h");

/** The game servers `h` that make the same claim as `d`, and whose word counts. */
const SAME_CLAIM = sql`FROM "Disagreement" same JOIN "Host" h ON h.id = same."hostId"
  WHERE (same."vehicleId", same.kind, same.game) = (d."vehicleId", d.kind, d.game) AND NOT h."readOnly" AND h."removedAt" IS NULL`;

/** Of the rows that make one claim, the first stands for all. */
function disagreementRows(kept: boolean): RowFilter {
  return {
    from: sql`"Disagreement" d`,
    where: sql`${d.kept} = ${kept} AND ${d.id} = (SELECT min(same.id) ${SAME_CLAIM})`,
  };
}

function sideOf(side: Expression<string>): Expression<Disagreement["game"]> {
  const owner = computed<Disagreement["game"]["owner"]>(sql`(
    SELECT json_build_object('type', type, 'id', given.id, 'name', coalesce(c.name, g.name, given.id))
    FROM (SELECT split_part(${side}, ':', 1) AS type, substr(${side}, strpos(${side}, ':') + 1) AS id) given
    LEFT JOIN "Character" c ON type = 'character' AND c.id = given.id
    LEFT JOIN "Group" g ON type = 'group' AND g.id = given.id)`);
  return object({
    owner: either(sql`${d.kind} = 'owner' AND ${side} <> ''`, owner, NULL),
    plate: either(sql`${d.kind} = 'plate' AND ${side} <> ''`, side, NULL),
  });
}

export function listDisagreements(tx: Tx, input: ParsedInputs["disagreements"]["list"]): Promise<Page<Disagreement>> {
  return readPage(tx, {
    ...input,
    ...disagreementRows(input.kept),
    select: {
      id: d.id,
      kind: asText(d.kind),
      vehicle: vehicleRef(d.vehicleId),
      game: sideOf(d.game),
      motorpool: sideOf(d.recorded),
      hosts: list(object(pick(h, "id", "name")), sql`${SAME_CLAIM} ORDER BY ${h.name}`),
      since: iso(d.since),
    },
    // Oldest first, so that one which arrives moves no button under the pointer.
    sort: [["d.id", "int"]],
  });
}

export async function countDisagreements(tx: Tx): Promise<number> {
  return (await selectOne(tx, { open: count(everyRow(disagreementRows(false))) })).open;
}
