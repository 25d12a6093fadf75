// How disagreements come and go by themselves.
import type { UploadedVehicle } from "@/lib/api/contract/host-writes";
import { isStale } from "@/lib/protocol/order";
import { executeUnaudited, type Tx } from "@/lib/server/core/database/database";
import { sql, table } from "@/lib/server/core/database/sql";
import type { Committing, Store } from "@/lib/server/core/store";
import { holdsItsId } from "@/lib/server/fleet/held-ids";
import type { Desk } from "@/lib/server/hosts/desk/desk";
import { IN_PLAY, MOTORPOOLS_SIDE, ownerSide, type Claim } from "./sides";

/** An owner of null says that it has none. A vehicle without a plate is only waiting for one. */
export async function noteUploaded(tx: Tx, desk: Desk, hostId: string, vehicles: UploadedVehicle[]): Promise<void> {
  if (!(await mayDisagree(tx, desk, hostId))) return;
  const claims: Claim[] = [];
  for (const { id: vehicleId, plate, ownerId, ownerGroupId } of vehicles) {
    claims.push({ vehicleId, kind: "removed", game: IN_PLAY });
    if (plate !== undefined) claims.push({ vehicleId, kind: "plate", game: plate || null });
    if (ownerId !== undefined || ownerGroupId !== undefined)
      claims.push({ vehicleId, kind: "owner", game: ownerSide(ownerId, ownerGroupId) });
  }
  await saveClaims(tx, hostId, claims, false);
}

/** For a game server's sale, new plate or deletion, which outdates what it said before. */
export function withdrawing(vehicleId: string, kind: Claim["kind"]): (tx: Tx, hostId: string) => Promise<void> {
  return async (tx, hostId) => void (await tx.disagreement.deleteMany({ where: { hostId, vehicleId, kind } }));
}

/** Looks for removed vehicles in the latest reports. It runs in the background, since a report waits for no query. */
export async function noteReported({ store, desk }: { store: Store; desk: Desk }): Promise<void> {
  const { db } = store;
  for (const [hostId, { report, progress }] of desk.liveHosts.all()) {
    if (isStale(progress.receivedAt, Date.now()) || !(await mayDisagree(db, desk, hostId))) continue;
    const inPlay = new Set(report.vehicles.map(({ id }) => id));
    const known = await db.disagreement.findMany({ where: { hostId, kind: "removed" } });
    // One that was kept stays, or it would come back whenever the vehicle left its garage.
    const gone = known.filter(({ vehicleId, reported, kept }) => reported && !kept && !inPlay.has(vehicleId));
    for (const { vehicleId } of known) inPlay.delete(vehicleId);
    const removed = await db.vehicle.findMany({
      where: { id: { in: [...inPlay] }, removedAt: { lt: new Date(progress.receivedAt) } },
    });
    const claims = [
      ...gone.map(({ vehicleId }): Claim => ({ vehicleId, kind: "removed", game: null })),
      ...removed.filter(holdsItsId).map(({ id }): Claim => ({ vehicleId: id, kind: "removed", game: IN_PLAY })),
    ];
    if (claims.length === 0) continue;
    await db.$transaction(async (tx) => {
      await tx.$queryRaw`SELECT id FROM "ChangeCounter" FOR UPDATE`;
      await saveClaims(tx, hostId, claims, true);
    });
  }
}

async function mayDisagree(tx: Tx, { liveHosts }: Desk, id: string): Promise<boolean> {
  if (liveHosts.get(id)?.header.simulated) return false;
  return (await tx.host.count({ where: { id, demo: false, readOnly: false, removedAt: null } })) > 0;
}

/** Call it with the change counter locked, so that no change comes between judging a claim and storing it. */
async function saveClaims(tx: Tx, hostId: string, claims: Claim[], reported: boolean): Promise<void> {
  const judged = sql`(SELECT d.*, ${MOTORPOOLS_SIDE} AS recorded
    FROM ${table(claims, `"vehicleId" text, kind "DisagreementKind", game text`, "d")}) given`;
  await executeUnaudited(
    tx,
    "Disagreement",
    (own) => sql`DELETE FROM ${own} earlier USING ${judged}
      WHERE (earlier."vehicleId", earlier.kind, earlier."hostId") = (given."vehicleId", given.kind, ${hostId})
        AND (given.recorded IS NULL OR given.game <> earlier.game)`,
  );
  await executeUnaudited(
    tx,
    "Disagreement",
    (own) => sql`INSERT INTO ${own} AS earlier ("vehicleId", kind, game, recorded, "hostId", reported, kept)
      SELECT given.*, ${hostId}::text, ${reported}::boolean, EXISTS (SELECT FROM ${own} same
        WHERE (same."vehicleId", same.kind, same.game) = (given."vehicleId", given.kind, given.game) AND same.kept)
      FROM ${judged} WHERE recorded IS NOT NULL
      ON CONFLICT ("vehicleId", kind, "hostId") DO UPDATE SET reported = false WHERE earlier.reported AND NOT excluded.reported`,
  );
}

/** Where a change has moved Motorpool's side, the disagreement closes if the two now agree, and otherwise gets a new id. */
export async function reviewDisagreements({ tx, number }: Committing): Promise<undefined> {
  await executeUnaudited(
    tx,
    "Disagreement",
    (own) => sql`
    WITH touched AS (
      SELECT d.id, ${MOTORPOOLS_SIDE} AS side FROM ${own} d
      WHERE d."vehicleId" IN (SELECT "vehicleId" FROM "VehicleChange" WHERE change = ${number})
    ), closed AS (
      DELETE FROM ${own} WHERE id IN (SELECT id FROM touched WHERE side IS NULL)
    )
    UPDATE ${own} d SET recorded = side, id = DEFAULT FROM touched WHERE d.id = touched.id AND side <> d.recorded`,
  );
}
