import { satisfies } from "@/lib/access/levels";
import type { Receipt } from "@/lib/api/contract/base";
import type { ParsedInputs } from "@/lib/api/contract";
import type { Grant } from "@/lib/api/contract/grants";
import { intervalEntry } from "./undo/intervals-of";
import { writeAsPreviewed } from "./previews/preview";
import { write, type Change, type Entry, type Unchanged, type Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { sql } from "@/lib/server/core/database/sql";
import { conflict, invalid, notFound } from "@/lib/server/core/errors";
import { findGrant } from "./grant-list";
import { latestGrantId } from "./grant-versions";
import { checkIsNotImpounded } from "./impounds";
import {
  amendGrants,
  changeGrantLevel,
  endGrants,
  giveGrants,
  GRANT_IN_FORCE,
  hasKeyAmong,
  type NewGrant,
} from "./intervals";
import { requireCharacter, requireGroup, requireVehicle } from "./lookup";
import { untilText, vehicleName } from "./wording";

export function checkIsAhead(end: string | null, now: Date, field = "expiresAt"): void {
  if (end && new Date(end) <= now) throw invalid({ [field]: "Choose a time that has not passed, or no end." });
}

/** A second grant of a level would silently shorten or lengthen the first, so it is refused. */
async function checkIsNotDuplicate(change: Change, grant: NewGrant): Promise<void> {
  const twin = await findGrant(change.tx, sql`${GRANT_IN_FORCE} AND ${hasKeyAmong([grant])}`);
  if (twin) {
    const has = `${twin.grantee.name} has a ${twin.level} grant on ${vehicleName(twin.vehicle)} already, ${untilText(twin.expiresAt)}`;
    throw conflict(`${has}. Edit that one instead.`, "level");
  }
}

async function requireOpenGrant(tx: Tx, id: number): Promise<Grant> {
  const grant = await findGrant(tx, sql`g.id = ${id}`);
  if (!grant) throw notFound(`There is no grant number ${id}.`);
  if (grant.endedAt)
    throw conflict(`${grant.endedBy} has changed or ended the ${title(grant)} in the meantime. Nothing was changed.`);
  return grant;
}

function title({ level, grantee, vehicle }: Grant): string {
  return `${level} grant of ${grantee.name} on ${vehicleName(vehicle)}`;
}

export async function editGrant(change: Change, input: ParsedInputs["grants"]["update"]): Promise<Entry | Unchanged> {
  const old = await requireOpenGrant(change.tx, await latestGrantId(change.tx, input));
  const { level = old.level, reason = old.reason } = input;
  const expiresAt =
    input.expiresAt === undefined ? old.expiresAt : input.expiresAt && new Date(input.expiresAt).toISOString();
  if (level === old.level && expiresAt === old.expiresAt && reason === old.reason)
    return { unchanged: "Nothing changed." };

  checkIsAhead(expiresAt, change.at);
  const lastsLonger = old.expiresAt !== null && (expiresAt === null || expiresAt > old.expiresAt);
  if (lastsLonger || !satisfies(old.level, level)) await checkIsNotImpounded(change.tx, old.vehicle, "be lent further");
  const grant = { vehicleId: old.vehicle.id, [`${old.grantee.type}Id`]: old.grantee.id, level, expiresAt, reason };
  if (level === old.level) await amendGrants(change, [grant]);
  else {
    await checkIsNotDuplicate(change, grant);
    await changeGrantLevel(change, { ...grant, level: old.level }, level);
  }
  const summary = `Changed the ${title(old)} to ${level}, ${untilText(expiresAt)}.`;
  return intervalEntry(change, { action: "grant.update", subjectId: old.grantee.id, summary, reason });
}

export async function revokeGrant(change: Change, { id, reason }: ParsedInputs["grants"]["revoke"]): Promise<Entry> {
  const grant = await requireOpenGrant(change.tx, id);
  await endGrants(change, sql`g.id = ${id}`, "revoked");
  return intervalEntry(change, {
    action: "grant.revoke",
    subjectId: grant.grantee.id,
    summary: `Revoked the ${title(grant)}.`,
    reason,
  });
}

type SavedGrant = Grant & { receipt: Receipt };

async function withReceipt(tx: Tx, receipt: Receipt, unchangedId?: number): Promise<SavedGrant> {
  const which = receipt.change ? sql`g."startedIn" = ${receipt.change}` : sql`g.id = ${unchangedId}`;
  return { ...(await findGrant(tx, which))!, receipt };
}

/** Each field of the input is stored in the column of its name. */
export async function createGrant(writer: Writer, input: ParsedInputs["grants"]["create"]): Promise<SavedGrant> {
  const grant = { ...input, expiresAt: input.expiresAt ?? null };
  const { vehicleId, characterId, groupId, level, expiresAt, reason } = grant;
  const receipt = await write(writer, async (change) => {
    const { tx } = change;
    const vehicle = await requireVehicle(tx, vehicleId, { field: "vehicleId" });
    await checkIsNotImpounded(tx, vehicle, "be lent", "vehicleId");
    const grantee = groupId
      ? await requireGroup(tx, groupId, { field: "groupId" })
      : await requireCharacter(tx, characterId!, { field: "characterId" });
    checkIsAhead(expiresAt, change.at);
    await checkIsNotDuplicate(change, grant);
    await giveGrants(change, [grant]);
    const summary = `Granted ${grantee.name} ${level} on ${vehicleName(vehicle)}, ${untilText(expiresAt)}.`;
    return intervalEntry(change, { action: "grant.give", subjectId: grantee.id, summary, reason });
  });
  return withReceipt(writer.store.db, receipt);
}

/** Writes `editGrant`, and returns the grant as it then is. */
export async function updateGrant(writer: Writer, input: ParsedInputs["grants"]["update"]): Promise<SavedGrant> {
  const { db } = writer.store;
  const receipt = await writeAsPreviewed(writer, input.fingerprint, (change) => editGrant(change, input));
  return withReceipt(db, receipt, receipt.change ? undefined : await latestGrantId(db, input));
}
