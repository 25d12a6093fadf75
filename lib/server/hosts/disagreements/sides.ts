// Each side of a disagreement is one string, so that the three kinds are compared, stored and closed alike.
import type { Disagreement } from "@/lib/server/core/database/generated/client";
import { sql, type Sql } from "@/lib/server/core/database/sql";
import { HOLDS_ITS_ID } from "@/lib/server/fleet/held-ids";

export type Claim = Pick<Disagreement, "vehicleId" | "kind"> & {
  /** Null withdraws what the game server said before. */
  game: string | null;
};

export const IN_PLAY = "in play";

export function ownerSide(characterId?: string | null, groupId?: string | null): string {
  if (characterId) return `character:${characterId}`;
  return groupId ? `group:${groupId}` : "";
}

export function ownerOfSide(side: string): { ownerId?: string; ownerGroupId?: string } {
  if (!side) return {};
  const id = side.slice(side.indexOf(":") + 1);
  return side.startsWith("group:") ? { ownerGroupId: id } : { ownerId: id };
}

/** Motorpool's side of the claim `d`, or null where there is nothing to disagree about. */
export const MOTORPOOLS_SIDE: Sql = sql`(
  SELECT side FROM (
    SELECT CASE
      -- A removed row that has given up its id is no longer the vehicle that the game means.
      WHEN v."removedAt" IS NOT NULL THEN
        CASE WHEN d.kind = 'removed' AND ${HOLDS_ITS_ID} THEN 'removed' END
      WHEN d.kind = 'plate' THEN
        CASE WHEN upper(v.plate) IS DISTINCT FROM upper(d.game) THEN coalesce(v.plate, '') END
      WHEN d.kind = 'owner' THEN nullif(coalesce((
        SELECT coalesce('character:' || o."characterId", 'group:' || o."groupId")
        FROM "Ownership" o WHERE o."vehicleId" = v.id AND o."endedAt" IS NULL), ''), d.game)
    END AS side FROM "Vehicle" v WHERE v.id = d."vehicleId"
  ) present WHERE d.game IS NOT NULL)`;
