// Finds players by what is on record of them, whether or not they are on a host now.
import type { PastPlayer, Player } from "@/lib/api/contract/desk";
import { idsMatching, matchesSearch } from "@/lib/server/core/database/search";
import { computed, derived, iso, pick, query } from "@/lib/server/core/database/select";
import { all, sql, texts } from "@/lib/server/core/database/sql";
import type { Desk } from "./desk";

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
