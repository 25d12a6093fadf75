// The keys that a game had before it met Motorpool. Like any upload, it never brings back what has ended.
import type * as z from "zod";
import type { ParsedInputs } from "@/lib/api/contract";
import { uploadedGrantSchema, type UploadReceipt } from "@/lib/api/contract/host-writes";
import type { Change, Writer } from "@/lib/server/core/changes/write";
import type { Grant } from "@/lib/server/core/database/generated/client";
import { giveGrants, type NewGrant } from "@/lib/server/fleet/intervals";
import { intervalEntry } from "@/lib/server/fleet/undo/intervals-of";
import { counted, untilText } from "@/lib/server/fleet/wording";
import { writeOnce, type Note } from "./requests";
import { noteUnread, readRows } from "./upload-rows";

type UploadedGrant = z.infer<typeof uploadedGrantSchema>;

const REASON = "Uploaded from the game";

function pairOf({ vehicleId, characterId, groupId }: Omit<UploadedGrant, "until">): string {
  return JSON.stringify([vehicleId, characterId, groupId]);
}

/** A function that says whether a row is new, is held just so already, or else why it cannot be taken. */
async function judge(
  { tx, at }: Change,
  rows: UploadedGrant[],
): Promise<(row: UploadedGrant) => "new" | "held" | { problem: string }> {
  const ids = (field: "vehicleId" | "characterId" | "groupId"): { in: string[] } => ({
    in: rows.flatMap((row) => row[field] ?? []),
  });
  const present = { where: { removedAt: null }, select: { id: true, createdAt: true } } as const;
  const madeAt = (found: { id: string; createdAt: Date }[]): Map<string, Date> =>
    new Map(found.map(({ id, createdAt }) => [id, createdAt]));
  const among = (field: Parameters<typeof ids>[0]): typeof present & { where: { id: { in: string[] } } } => ({
    ...present,
    where: { ...present.where, id: ids(field) },
  });
  const vehicles = madeAt(await tx.vehicle.findMany(among("vehicleId")));
  const characters = madeAt(await tx.character.findMany(among("characterId")));
  const groups = madeAt(await tx.group.findMany(among("groupId")));

  const history = new Map<string, Grant[]>();
  const where = { vehicleId: ids("vehicleId"), OR: [{ characterId: ids("characterId") }, { groupId: ids("groupId") }] };
  for (const grant of await tx.grant.findMany({ where }))
    history.set(pairOf(grant), [...(history.get(pairOf(grant)) ?? []), grant]);

  return (row) => {
    const { vehicleId, characterId, groupId, level, until } = row;
    if (!characterId === !groupId) return { problem: "Name either a characterId or a groupId." };
    const vehicleMade = vehicles.get(vehicleId);
    if (!vehicleMade) return { problem: "The fleet has no such vehicle." };
    if (!(characterId ? characters.has(characterId) : groups.has(groupId!)))
      return { problem: `The fleet has no such ${characterId ? "character" : "group"}.` };

    // Grants from before the row was made are those of another vehicle that had its id.
    const earlier = (history.get(pairOf(row)) ?? []).filter(({ startedAt }) => startedAt >= vehicleMade);
    const inForce = earlier.filter(({ endedAt, expiresAt }) => !endedAt && (!expiresAt || expiresAt > at));
    const twin = inForce.find((grant) => grant.level === level);
    const end = until ? new Date(until) : null;
    if (twin)
      return twin.expiresAt?.getTime() === end?.getTime()
        ? "held"
        : { problem: `The one in force stays, ${untilText(twin.expiresAt)}.` };
    if (end && end <= at) return { problem: "It has run out." };
    if (earlier.length > inForce.length)
      return { problem: "Their key to this vehicle has ended. Lend it again to bring it back." };
    return "new";
  };
}

export async function uploadGrants(
  writer: Writer,
  input: ParsedInputs["host"]["uploadGrants"],
): Promise<UploadReceipt> {
  const { grants, requestId, byCharacterId, epoch, ...unread } = input;
  const notes: Note[] = [];
  const rows = readRows(uploadedGrantSchema, "vehicleId", grants, notes);
  noteUnread("", unread, notes);
  const added = new Map<string, NewGrant>();
  const request = { kind: "grants", requestId, byCharacterId, epoch, terms: rows, notes };
  const receipt = await writeOnce(writer, request, async (change) => {
    const verdictOn = await judge(change, rows);
    for (const row of rows) {
      const { until, ...key } = row;
      const name = pairOf(row) + row.level;
      const verdict = added.has(name) ? { problem: "It is listed again." } : verdictOn(row);
      if (verdict === "new") {
        const expiresAt = until && new Date(until).toISOString();
        added.set(name, { ...key, expiresAt, reason: REASON, hostId: writer.caller.id });
      } else if (verdict !== "held") {
        const holder = row.characterId ?? row.groupId ?? "nobody";
        notes.push({
          id: row.vehicleId,
          message: `The ${row.level} key of ${holder} was not taken. ${verdict.problem}`,
        });
      }
    }
    if (added.size === 0) return { unchanged: "Nothing was new." };
    await giveGrants(change, [...added.values()]);
    const summary = `Uploaded ${counted(added.size, "grant")}.`;
    return intervalEntry(change, { action: "grant.bulk-give", summary, reason: REASON });
  });
  return { ...receipt, added: added.size, updated: 0 };
}
