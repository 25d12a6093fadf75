import { LEVEL_FOR_SEAT, satisfies } from "@/lib/access/levels";
import type { EndingAccess, Seated } from "@/lib/api/contract/desk";
import { attachedSeat } from "@/lib/protocol/occupants";
import { CURRENT_ACCESS } from "@/lib/server/fleet/access/current";
import { derived, select } from "@/lib/server/core/database/select";
import { all, sql, table } from "@/lib/server/core/database/sql";
import { selectedGrants } from "@/lib/server/fleet/bulk";
import { isOwnedBy } from "@/lib/server/fleet/owners";
import type { Desk } from "./desk";
import { reportingHosts } from "./registered-hosts";
import { characterIn } from "./views";

/** The seated characters who would have no right to their seat once this access ends. */
export async function seatedAffected(desk: Desk, ending: EndingAccess): Promise<Seated[]> {
  const { vehicleId, characterIds, groupId, grants, keepsOwner, keepsLevel, newOwnerId } = ending;
  const { withItsVehicles, keepsOwningGroup, newOwnerGroupId } = ending;
  const named = characterIds && new Set(characterIds);
  const seated = (await reportingHosts(desk))
    .flatMap((reporting) =>
      [...reporting.live.occupants].flatMap(([who, occupant]) => {
        const held = attachedSeat(occupant);
        return held ? [{ ...reporting, ...held, who, needs: LEVEL_FOR_SEAT[held.seat] }] : [];
      }),
    )
    .filter(({ who, vehicle }) => vehicle === (vehicleId ?? vehicle) && (named?.has(who) ?? true) && who !== newOwnerId)
    .filter(({ needs }) => !keepsLevel || !satisfies(keepsLevel, needs));
  if (seated.length === 0) return [];

  const ends = all(
    groupId &&
      sql`a."groupId" = ${groupId} OR ${withItsVehicles ? isOwnedBy(sql`vehicle`, groupId, "groupId") : sql`false`}`,
    grants && sql`a."grantId" IN (SELECT g.id ${selectedGrants(grants)})`,
    keepsOwner && sql`a.type <> 'owner'`,
    keepsOwningGroup && sql`a.type <> 'owning-group'`,
    newOwnerGroupId &&
      sql`who NOT IN (SELECT "characterId" FROM "Membership" WHERE "groupId" = ${newOwnerGroupId} AND "endedAt" IS NULL)`,
  );
  const asked = seated.map(({ who, vehicle, needs }, index) => ({ index, who, vehicle, needs }));
  const rows = await select(
    desk.db,
    { index: derived<(typeof asked)[number]>("given").index },
    sql`FROM ${table(asked, `index int, who text, vehicle text, needs "Level"`)},
      LATERAL (SELECT * FROM ${CURRENT_ACCESS} a WHERE a."characterId" = who AND a."vehicleId" = vehicle OFFSET 0) a
    WHERE a.level >= needs GROUP BY index HAVING bool_and(coalesce(${ends}, false)) ORDER BY index`,
  );

  const affected = rows.map(({ index }) => seated[index]!);
  const { fleet } = desk;
  await Promise.all([
    fleet.characters.fetch(affected.map(({ who }) => who)),
    fleet.vehicles.fetch(affected.map(({ vehicle }) => vehicle)),
  ]);
  return affected.map(({ host, live, who, vehicle, seat }) => ({
    host,
    character: characterIn(live, fleet, who),
    vehicle: fleet.vehicle(vehicle),
    seat,
  }));
}
