// What hosts called the players who have findings, rescues or notes, so that those are found after they leave.
import { executeUnaudited, type Tx } from "@/lib/server/core/database/database";
import { searchText } from "@/lib/server/core/database/search";
import { sql, table } from "@/lib/server/core/database/sql";
import type { LiveHosts } from "./live-hosts";
import { identityIn } from "./views";

interface Sighting {
  hostId: string;
  characterId: string;
  simulated: boolean;
  seenAt: Date;
  isStuck?: boolean;
}

const COLUMNS = `"characterId" text, "hostId" text, simulated boolean, name text, "steamId" text, search text,
  "seenAt" timestamptz, "stuckAt" timestamptz`;

/** Of the row called `p`. OFFSET keeps the planner from hashing every finding. */
const HAS_RECORDS = sql`(EXISTS (SELECT FROM "FindingRecord" WHERE "characterId" = p."characterId" AND "hostId" = p."hostId" OFFSET 0)
  OR EXISTS (SELECT FROM "HostCommand" WHERE "characterId" = p."characterId" AND "hostId" = p."hostId")
  OR EXISTS (SELECT FROM "StaffNote" WHERE "characterId" = p."characterId"))`;

/** Call it after each record that is saved. */
export async function rememberPlayers(tx: Tx, liveHosts: LiveHosts, sightings: Sighting[]): Promise<void> {
  const rows = sightings.map(({ isStuck, ...sighting }) => {
    const live = liveHosts.get(sighting.hostId);
    const { name, steamId } = (live && identityIn(live, sighting.characterId)) ?? {};
    const search = searchText(name, sighting.characterId, steamId);
    return { ...sighting, name: name || null, steamId, search, stuckAt: isStuck ? sighting.seenAt : null };
  });
  await executeUnaudited(
    tx,
    "ReportedPlayer",
    (players) => sql`
    INSERT INTO ${players} AS old ("characterId", "hostId", simulated, name, "steamId", search, "seenAt", "stuckAt")
    SELECT "characterId", "hostId", bool_or(simulated), max(name), max("steamId"), max(search), max("seenAt"), max("stuckAt")
    FROM ${table(rows, COLUMNS, "p")} WHERE "hostId" IN (SELECT id FROM "Host") AND ${HAS_RECORDS}
    GROUP BY 1, 2 ORDER BY 1, 2
    ON CONFLICT ("characterId", "hostId") DO UPDATE SET simulated = excluded.simulated,
      name = coalesce(excluded.name, old.name), "steamId" = coalesce(excluded."steamId", old."steamId"),
      search = CASE WHEN coalesce(excluded.name, excluded."steamId") IS NULL THEN old.search ELSE excluded.search END,
      "seenAt" = greatest(old."seenAt", excluded."seenAt"), "stuckAt" = greatest(old."stuckAt", excluded."stuckAt")`,
  );
}

export async function forgetPlayersWithoutRecords(tx: Tx): Promise<void> {
  await executeUnaudited(tx, "ReportedPlayer", (players) => sql`DELETE FROM ${players} p WHERE NOT ${HAS_RECORDS}`);
}
