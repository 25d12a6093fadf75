// What hosts called the players who have findings, rescues or notes, so that those are found after they leave.
import type { PastPlayer, Player } from "@/lib/api/contract/desk";
import { executeUnaudited, type Tx } from "@/lib/server/core/database/database";
import { idsMatching, matchesSearch, searchText } from "@/lib/server/core/database/search";
import { computed, derived, iso, pick, query } from "@/lib/server/core/database/select";
import { all, sql, table, texts } from "@/lib/server/core/database/sql";
import type { Desk } from "./desk";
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

/** By the fleet's name, or else the last that a host gave. */
export async function recordedCharacter({ db, fleet }: Desk, id: string): Promise<Player> {
  const [rows] = await Promise.all([
    db.reportedPlayer.findMany({ where: { characterId: id }, orderBy: { seenAt: "desc" } }),
    fleet.characters.fetch([id]),
  ]);
  const steamId = fleet.characters.get(id)?.steamId ?? rows.find((row) => row.steamId)?.steamId ?? null;
  return { ...fleet.character(id, rows.find(({ name }) => name)?.name ?? undefined), steamId };
}

interface PastSearch {
  search: string;
  hostId?: string;
  /** The characters who are on a host now. */
  present: string[];
  limit: number;
}

/** The latest first. A note about someone whom no host has reported belongs to no host, and so shows under each. */
export async function searchPastPlayers(
  { db, fleet }: Desk,
  { search, hostId, present, limit }: PastSearch,
): Promise<{ items: PastPlayer[]; total: number }> {
  const p = derived<{
    characterId: string;
    hostId: string | null;
    simulated: boolean;
    name: string | null;
    seenAt: Date;
  }>("p");
  const rows = await query(
    db,
    {
      ...pick(p, "characterId", "hostId", "simulated", "name"),
      hostName: computed<string | null>(sql`(SELECT name FROM "Host" WHERE id = ${p.hostId})`),
      lastAt: iso(p.seenAt),
      total: computed<number>(sql`(SELECT count(*)::int FROM latest)`),
    },
    (list) => sql`
    WITH recorded AS (
      SELECT "characterId", "hostId", simulated, name, search, "seenAt" FROM "ReportedPlayer"
      WHERE ${all(hostId && sql`"hostId" = ${hostId}`)}
      UNION ALL SELECT "characterId", NULL, false, NULL, lower("characterId"), "createdAt" FROM "StaffNote" note
      WHERE NOT EXISTS (SELECT FROM "ReportedPlayer" WHERE "characterId" = note."characterId")
    ), latest AS (
      SELECT DISTINCT ON ("characterId" COLLATE "C") * FROM recorded
      WHERE (${matchesSearch(sql`search`, search)} OR "characterId" IN (${idsMatching("Character", search)}))
        AND "characterId" NOT IN (SELECT unnest(${texts(present)}))
      ORDER BY "characterId" COLLATE "C", name IS NULL, "seenAt" DESC
    )
    SELECT ${list} FROM (SELECT * FROM latest ORDER BY "seenAt" DESC, "characterId" LIMIT ${limit}) p
    ORDER BY "seenAt" DESC, "characterId"`,
  );
  await fleet.characters.fetch(rows.map(({ characterId }) => characterId));
  const items = rows.map(({ characterId, hostId: id, hostName, simulated, name, lastAt }) => ({
    character: fleet.character(characterId, name ?? undefined),
    host: id === null ? null : { id, name: hostName!, simulated },
    lastAt,
  }));
  return { items, total: rows[0]?.total ?? 0 };
}
