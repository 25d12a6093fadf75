import type { ParsedInputs } from "@/lib/api/contract";
import type { Grant } from "@/lib/api/contract/grants";
import { checkAgainst } from "@/lib/server/core/changes/versions";
import type { Tx } from "@/lib/server/core/database/database";
import { sql } from "@/lib/server/core/database/sql";
import { findGrant } from "./grant-list";
import { untilText } from "./wording";

const FIELDS = ["level", "expiresAt", "reason"] as const;

/** The row that took a replaced grant's place: of its level if there is one, or else of the level that it was given. */
function successorOf(tx: Tx, { id }: Grant): Promise<Grant | undefined> {
  return findGrant(
    tx,
    sql`g.id = (
      SELECT next.id FROM "Grant" old JOIN "Grant" next ON next."startedIn" = old."endedIn" AND next."vehicleId" = old."vehicleId"
        AND (next."characterId" = old."characterId" OR next."groupId" = old."groupId")
      WHERE old.id = ${id} AND old.ending = 'replaced' ORDER BY next.level = old.level DESC LIMIT 1)`,
  );
}

/**
 * An edit gives a grant a new row, so the row that its author saw may have been replaced since. Returns the id of the
 * latest, unless the edit would overwrite what was changed on the way.
 */
export async function latestGrantId(
  tx: Tx,
  { id, version, level, expiresAt, reason }: ParsedInputs["grants"]["update"],
): Promise<number> {
  let row = version === undefined ? undefined : await findGrant(tx, sql`g.id = ${id}`);
  if (!row) return id;
  const changes = new Map<string, number>();
  for (let next; (next = await successorOf(tx, row)); row = next)
    for (const field of FIELDS) if (next[field] !== row[field]) changes.set(field, next.version);

  const current = row;
  if (current.endedAt) return current.id;
  await checkAgainst(
    tx,
    [...changes].map(([field, change]) => ({ field, change })),
    {
      version,
      row: current,
      wanted: { level, reason, expiresAt: expiresAt && new Date(expiresAt).toISOString() },
      read: () => current,
      describe: () => ({
        level: `changed the level to ${current.level}`,
        expiresAt: current.expiresAt ? `made it last ${untilText(current.expiresAt)}` : "took away its end",
        reason: current.reason ? `changed the reason to “${current.reason}”` : "cleared the reason",
      }),
    },
  );
  return current.id;
}
