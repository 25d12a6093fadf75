import type { Named } from "@/lib/api/contract/refs";
import type { TransferPreview } from "@/lib/api/contract/vehicles";
import { CURRENT_ACCESS, STRONGEST_FIRST } from "@/lib/server/access/current";
import { endedBy } from "@/lib/server/audit/intervals-of";
import { write, type Change, type Entry, type Unchanged } from "@/lib/server/changes/write";
import { inSnapshot } from "@/lib/server/database/database";
import { sql } from "@/lib/server/database/sql";
import { conflict } from "@/lib/server/errors";
import { routes } from "@/lib/server/http/context";
import { named } from "./columns";
import { endGrants, GRANT_IN_FORCE, setOwners } from "./intervals";
import { ownerOf, requireCharacter, requireVehicle } from "./lookup";
import { counted, vehicleName } from "./wording";

const LOSSES_SHOWN = 200;

export interface Transfer {
  id: string;
  ownerId: string | null;
  expectedOwnerId: string | null;
  reason?: string;
}

/** Of two racing transfers, the second finds an owner that it did not expect. A repeat of the first changes nothing. */
export async function transferVehicle(
  change: Change,
  { id, ownerId, expectedOwnerId, reason }: Transfer,
): Promise<Entry | Unchanged> {
  const { tx } = change;
  const name = vehicleName(await requireVehicle(tx, id));
  const from = await ownerOf(tx, id);
  const standing = from ? `belongs to ${from.name}` : "has no owner";
  if (ownerId === (from?.id ?? null)) return { unchanged: `${name} ${standing} already.` };
  if (expectedOwnerId !== (from?.id ?? null))
    throw conflict(`${name} changed hands in the meantime: it now ${standing}. Nothing was changed.`);

  const to = ownerId === null ? null : await requireCharacter(tx, ownerId, { field: "ownerId" });
  const ended = await setOwners(change, [{ vehicleId: id, characterId: ownerId }]);
  return {
    action: "vehicle.transfer",
    subjectId: id,
    summary: `${describeTransfer(name, from, to)}${ended > 0 ? `, ending ${counted(ended, "grant")}` : ""}.`,
    reason,
    before: { owner: from?.name ?? null, grants: (await endedBy(change)).grants },
    after: { owner: to?.name ?? null },
    undoable: true,
  };
}

function describeTransfer(vehicle: string, from: Named | null, to: Named | null): string {
  if (!to) return `Released ${vehicle} from ${from!.name}`;
  return from ? `Transferred ${vehicle} from ${from.name} to ${to.name}` : `Assigned ${vehicle} to ${to.name}`;
}

export const transfer = routes.vehicles.transfer.handler(({ input, context }) =>
  write(context, (change) => transferVehicle(change, input)),
);

export const previewTransfer = routes.vehicles.previewTransfer.handler(({ input: { id, ownerId = "" }, context }) =>
  inSnapshot(context.app.db, async (tx) => {
    await requireVehicle(tx, id);
    const currentOwner = await ownerOf(tx, id);
    if (ownerId === (currentOwner?.id ?? "")) return { currentOwner, grantsEnded: 0, lossCount: 0, losses: [] };

    const [grants] = await tx.$queryRaw<
      { count: number }[]
    >`SELECT count(*)::int FROM "Grant" g WHERE g."vehicleId" = ${id} AND ${GRANT_IN_FORCE}`;
    const losses = await tx.$queryRaw<(TransferPreview["losses"][number] & { total: number })[]>`
      SELECT ${named("Character", `a."characterId"`)} AS character, a.level::text, a.type = 'owner' AS "wasOwner",
             ${named("Group", `a."groupId"`)} AS "group", count(*) OVER ()::int AS total
      FROM (SELECT DISTINCT ON ("characterId") * FROM ${CURRENT_ACCESS} a
            WHERE "vehicleId" = ${id} AND "characterId" <> ${ownerId} ORDER BY "characterId", ${STRONGEST_FIRST}) a
      ORDER BY ${STRONGEST_FIRST}, "characterId" LIMIT ${LOSSES_SHOWN}`;
    return { currentOwner, grantsEnded: grants!.count, lossCount: losses[0]?.total ?? 0, losses };
  }),
);

export const changeLocks = routes.vehicles.changeLocks.handler(({ input: { id, reason }, context }) =>
  write(context, async (change) => {
    const name = vehicleName(await requireVehicle(change.tx, id));
    const ended = await endGrants(change, sql`g."vehicleId" = ${id}`, "revoked");
    if (ended === 0) return { unchanged: `${name} has no grants to revoke.` };
    const summary = `Changed the locks of ${name}, revoking ${counted(ended, "grant")}.`;
    return {
      action: "vehicle.change-locks",
      subjectId: id,
      summary,
      reason,
      before: await endedBy(change),
      undoable: true,
    };
  }),
);
