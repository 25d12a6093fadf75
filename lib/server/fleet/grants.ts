import type { Receipt } from "@/lib/api/contract/base";
import type { Inputs } from "@/lib/api/contract";
import type { Grant } from "@/lib/api/contract/grants";
import { intervalEntry } from "./undo/intervals-of";
import { applying, previewing, writeAsPreviewed } from "./previews/preview";
import { write, type Change, type Entry, type Unchanged } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { sql, table } from "@/lib/server/core/database/sql";
import { conflict, invalid, notFound } from "@/lib/server/core/errors";
import { routes } from "@/lib/server/http/context";
import { bulkExtend, bulkGive, bulkRevoke } from "./bulk";
import { findGrant, listGrants } from "./grant-list";
import { latestGrantId } from "./grant-versions";
import {
  amendGrants,
  changeGrantLevel,
  endGrants,
  giveGrants,
  GRANT_IN_FORCE,
  GRANT_KEY_COLUMNS,
  sameGrant,
  type NewGrant,
} from "./intervals";
import { requireCharacter, requireGroup, requireVehicle } from "./lookup";
import { untilText, vehicleName } from "./wording";

function checkEndIsAhead({ at }: Change, expiresAt: string | null): void {
  if (expiresAt && new Date(expiresAt) <= at)
    throw invalid({ expiresAt: "Choose a time that has not passed, or no end." });
}

/** A second grant of a level would silently shorten or lengthen the first, so it is refused. */
async function checkHasNoTwin(change: Change, grant: NewGrant): Promise<void> {
  const twin = await findGrant(
    change.tx,
    sql`${GRANT_IN_FORCE} AND EXISTS (SELECT FROM ${table([grant], GRANT_KEY_COLUMNS)} WHERE ${sameGrant("g", "given")})`,
  );
  if (twin) {
    const has = `${twin.grantee.name} has a ${twin.level} grant on ${vehicleName(twin.vehicle)} already, ${untilText(twin.expiresAt)}`;
    throw conflict(`${has}. Edit that one instead.`, "level");
  }
}

async function openGrant(tx: Tx, id: number): Promise<Grant> {
  const grant = await findGrant(tx, sql`g.id = ${id}`);
  if (!grant) throw notFound(`There is no grant number ${id}.`);
  if (grant.endedAt)
    throw conflict(`${grant.endedBy} has changed or ended the ${title(grant)} in the meantime. Nothing was changed.`);
  return grant;
}

function title({ level, grantee, vehicle }: Grant): string {
  return `${level} grant of ${grantee.name} on ${vehicleName(vehicle)}`;
}

async function updateGrant(change: Change, input: Inputs["grants"]["update"]): Promise<Entry | Unchanged> {
  const old = await openGrant(change.tx, await latestGrantId(change.tx, input));
  const { level = old.level, reason = old.reason } = input;
  const expiresAt =
    input.expiresAt === undefined ? old.expiresAt : input.expiresAt && new Date(input.expiresAt).toISOString();
  if (level === old.level && expiresAt === old.expiresAt && reason === old.reason)
    return { unchanged: "Nothing changed." };

  checkEndIsAhead(change, expiresAt);
  const grant = { vehicleId: old.vehicle.id, [`${old.grantee.type}Id`]: old.grantee.id, level, expiresAt, reason };
  if (level === old.level) await amendGrants(change, [grant]);
  else {
    await checkHasNoTwin(change, grant);
    await changeGrantLevel(change, { ...grant, level: old.level }, level);
  }
  const summary = `Changed the ${title(old)} to ${level}, ${untilText(expiresAt)}.`;
  return intervalEntry(change, { action: "grant.update", subjectId: old.grantee.id, summary, reason });
}

async function revokeGrant(change: Change, { id, reason }: Inputs["grants"]["revoke"]): Promise<Entry> {
  const grant = await openGrant(change.tx, id);
  await endGrants(change, sql`g.id = ${id}`, "revoked");
  return intervalEntry(change, {
    action: "grant.revoke",
    subjectId: grant.grantee.id,
    summary: `Revoked the ${title(grant)}.`,
    reason,
  });
}

async function withReceipt(tx: Tx, receipt: Receipt, unchangedId?: number): Promise<Grant & { receipt: Receipt }> {
  return {
    ...(await findGrant(tx, receipt.change ? sql`g."startedIn" = ${receipt.change}` : sql`g.id = ${unchangedId}`))!,
    receipt,
  };
}

export const grants = routes.grants.router({
  list: listGrants,
  bulkGive,
  bulkExtend,
  bulkRevoke,

  create: routes.grants.create.handler(async ({ input, context }) => {
    const { vehicleId, characterId, groupId, level, expiresAt = null, reason } = input;
    const receipt = await write(context, async (change) => {
      const { tx } = change;
      const vehicle = await requireVehicle(tx, vehicleId, { field: "vehicleId" });
      const grantee = groupId
        ? await requireGroup(tx, groupId, { field: "groupId" })
        : await requireCharacter(tx, characterId!, { field: "characterId" });
      const grant = { vehicleId, characterId, groupId, level, expiresAt, reason };
      checkEndIsAhead(change, expiresAt);
      await checkHasNoTwin(change, grant);
      await giveGrants(change, [grant]);
      const summary = `Granted ${grantee.name} ${level} on ${vehicleName(vehicle)}, ${untilText(expiresAt)}.`;
      return intervalEntry(change, { action: "grant.give", subjectId: grantee.id, summary, reason });
    });
    return withReceipt(context.app.db, receipt);
  }),

  previewUpdate: routes.grants.previewUpdate.handler(previewing(updateGrant)),
  update: routes.grants.update.handler(async ({ input, context }) => {
    const receipt = await writeAsPreviewed(context, input.fingerprint, (change) => updateGrant(change, input));
    return withReceipt(
      context.app.db,
      receipt,
      receipt.change ? undefined : await latestGrantId(context.app.db, input),
    );
  }),

  previewRevoke: routes.grants.previewRevoke.handler(previewing(revokeGrant)),
  revoke: routes.grants.revoke.handler(applying(revokeGrant)),
});
