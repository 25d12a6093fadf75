// Players' keys. An owner has a say over the keys that were given in the game; what staff gave ends only with the locks.
import type { ParsedInputs } from "@/lib/api/contract";
import type { Receipt } from "@/lib/api/contract/base";
import type { Change, Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { Grant } from "@/lib/server/core/database/generated/client";
import { numbers, sql } from "@/lib/server/core/database/sql";
import { conflict, forbidden } from "@/lib/server/core/errors";
import { checkIsNotImpounded } from "@/lib/server/fleet/impounds";
import { endGrants, giveGrants } from "@/lib/server/fleet/intervals";
import { requireCharacter, requireVehicle } from "@/lib/server/fleet/lookup";
import { ownerOf } from "@/lib/server/fleet/owners";
import { changeLocks } from "@/lib/server/fleet/removals";
import { intervalEntry } from "@/lib/server/fleet/undo/intervals-of";
import { untilText, vehicleName } from "@/lib/server/fleet/wording";
import { requestOf, writeOnce } from "./requests";

type Inputs = ParsedInputs["host"];

async function checkIsOwner(tx: Tx, { id, byCharacterId }: Inputs["changeLocks"], deed: string): Promise<void> {
  if (!byCharacterId) return;
  const owner = await ownerOf(tx, id);
  if (owner?.type === "character" && owner.id === byCharacterId) return;
  throw forbidden(
    owner?.type === "group"
      ? `The vehicle belongs to ${owner.name}. Only the game can ${deed}, in the group’s name and with no byCharacterId.`
      : `Only the vehicle’s owner can ${deed}${owner ? `, and that is ${owner.name}` : ", and it has none"}.`,
  );
}

/** A character's own grants in force on a vehicle. */
function keysOf({ tx, at }: Change, vehicleId: string, characterId: string): Promise<Grant[]> {
  return tx.grant.findMany({
    where: { vehicleId, characterId, endedAt: null, OR: [{ expiresAt: null }, { expiresAt: { gt: at } }] },
    orderBy: { level: "desc" },
  });
}

const isFromGame = ({ hostId }: Grant): boolean => hostId !== null;
const isFromStaff = ({ hostId }: Grant): boolean => hostId === null;
const endOf = ({ expiresAt }: Pick<Grant, "expiresAt">): number => expiresAt?.getTime() ?? Infinity;
const termsText = (keys: Grant[]): string =>
  keys.map(({ level, expiresAt }) => `${level} ${untilText(expiresAt)}`).join(" and ");
const staysText = (keys: Grant[]): string => (keys.length > 0 ? ` What staff granted stays: ${termsText(keys)}.` : "");

function endKeys(change: Change, keys: Grant[], ending: "replaced" | "revoked"): Promise<number> {
  return endGrants(change, sql`g.id = ANY(${numbers(keys.map(({ id }) => id))})`, ending);
}

/** The new key takes the place of those that the character got in the game. */
export function lendKey(writer: Writer, input: Inputs["lendKey"]): Promise<Receipt> {
  const { id, characterId, level } = input;
  const expiresAt = input.until ? new Date(input.until) : null;
  const until = expiresAt?.toISOString() ?? null;
  return writeOnce(writer, requestOf("lend", { ...input, until } as typeof input), async (change) => {
    const { tx } = change;
    const vehicle = await requireVehicle(tx, id);
    const car = vehicleName(vehicle);
    await checkIsOwner(tx, input, "lend a key");
    await checkIsNotImpounded(tx, vehicle, "be lent");
    const { name } = await requireCharacter(tx, characterId, { field: "characterId" });
    if (expiresAt && expiresAt <= change.at) return { unchanged: "The key has run out already, so none was given." };

    const held = await keysOf(change, id, characterId);
    const [lent, granted] = [held.filter(isFromGame), held.filter(isFromStaff)];
    // There is one grant for each level, so this key could only overwrite the one that staff gave.
    const twin = granted.find((grant) => grant.level === level);
    if (twin) {
      const has = `${name} has ${termsText([twin])} on ${car} from staff`;
      if (endOf(twin) >= endOf({ expiresAt })) return { unchanged: `${has} already.` };
      throw conflict(`${has}, and only staff can extend that.`, "level");
    }
    if (lent.length === 1 && lent[0]!.level === level && endOf(lent[0]!) === endOf({ expiresAt }))
      return { unchanged: `${name} has this key to ${car} already.` };

    for (const key of lent) await endKeys(change, [key], key.level === level ? "replaced" : "revoked");
    const reason = "Lent in the game";
    await giveGrants(change, [
      { vehicleId: id, characterId, level, expiresAt: until, reason, hostId: writer.caller.id },
    ]);
    const instead = lent.length > 0 ? `, in place of ${termsText(lent)}` : "";
    const summary = `Lent ${name} a ${level} key to ${car}, ${untilText(expiresAt)}${instead}.${staysText(granted)}`;
    return intervalEntry(change, { action: "grant.give", subjectId: characterId, summary, reason });
  });
}

/** A holder gives up, and the game itself takes, all that the character holds directly. */
export function takeKeyBack(writer: Writer, input: Inputs["takeKeyBack"]): Promise<Receipt> {
  const { id, characterId, byCharacterId } = input;
  return writeOnce(writer, requestOf("take-back", input), async (change) => {
    const { tx } = change;
    const car = vehicleName(await requireVehicle(tx, id));
    const isHandedIn = byCharacterId === characterId;
    if (!isHandedIn) await checkIsOwner(tx, input, "take a key back");
    const { name } = await requireCharacter(tx, characterId, { orRemoved: true });

    const held = await keysOf(change, id, characterId);
    if (held.length === 0) return { unchanged: `${name} has no key of their own to ${car}.` };
    const staying = byCharacterId && !isHandedIn ? held.filter(isFromStaff) : [];
    const ending = held.filter((key) => !staying.includes(key));
    if (ending.length === 0)
      throw conflict(
        `${name} has ${termsText(staying)} on ${car} from staff. Ask them to revoke it, or change the locks.`,
      );

    await endKeys(change, ending, "revoked");
    const deed = isHandedIn ? `${name} handed in their key` : `Took back ${name}’s key`;
    return intervalEntry(change, {
      action: "grant.revoke",
      subjectId: characterId,
      summary: `${deed} to ${car}: ${termsText(ending)}.${staysText(staying)}`,
      reason: isHandedIn ? "Returned in the game" : "Taken back in the game",
    });
  });
}

export function recordLocksChanged(writer: Writer, input: Inputs["changeLocks"]): Promise<Receipt> {
  return writeOnce(writer, requestOf("locks", input), async (change) => {
    await requireVehicle(change.tx, input.id);
    await checkIsOwner(change.tx, input, "change the locks");
    return changeLocks(change, { id: input.id, reason: "Changed in the game" });
  });
}
