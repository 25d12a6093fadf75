// Motorpool is the record, so an upload adds what is new and fills gaps, and never undoes what staff have done.
import type { ParsedInputs } from "@/lib/api/contract";
import {
  uploadedCharacterSchema,
  uploadedVehicleSchema,
  type HostRequest,
  type UploadedVehicle,
  type UploadReceipt,
} from "@/lib/api/contract/host-writes";
import { fold } from "@/lib/formats/fold";
import { overridesText } from "@/lib/vehicle/overrides";
import type { Change, Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { computed, derived, isTrue, select } from "@/lib/server/core/database/select";
import { sql, texts } from "@/lib/server/core/database/sql";
import { holdsItsId, type IdHolder } from "@/lib/server/fleet/held-ids";
import { setOwners, type NewOwner } from "@/lib/server/fleet/intervals";
import { saveCharacters, saveVehicles, type CharacterRow, type VehicleRow } from "@/lib/server/fleet/rows";
import { overridesOf } from "@/lib/server/fleet/vehicle-list";
import { counted } from "@/lib/server/fleet/wording";
import { recordingRows } from "@/lib/server/sheets/imported-rows";
import type { Desk } from "./desk/desk";
import { noteUploaded } from "./disagreements/claims";
import { writeOnce, type Note } from "./requests";
import { noteUnread, readRows, withoutRepeats } from "./upload-rows";

interface Tally extends Omit<UploadReceipt, "change"> {
  /** Vehicles that got a model while they had overrides. */
  overriding: number;
}

export const STAYS_REMOVED = "It was removed from the fleet, and stays so until an admin restores it.";

function byId<Row extends IdHolder & { id: string }>(rows: Row[]): Map<string, Row> {
  return new Map(rows.filter(holdsItsId).map((row) => [row.id, row]));
}

async function upload(
  writer: Writer,
  kind: "character" | "vehicle",
  { requestId, byCharacterId, epoch, ...unread }: HostRequest,
  { rows, notes, alongside }: { rows: object[]; notes: Note[]; alongside?: (tx: Tx, hostId: string) => Promise<void> },
  save: (change: Change, tally: Tally) => Promise<void>,
): Promise<UploadReceipt> {
  noteUnread("", unread, notes);
  const tally: Tally = { added: 0, updated: 0, notes, overriding: 0 };
  const request = { kind: `${kind}s`, requestId, byCharacterId, epoch, terms: rows, notes, alongside };
  const receipt = await writeOnce(writer, request, async (change) => {
    await save(change, tally);
    const { added, updated, overriding } = tally;
    if (added + updated === 0) return { unchanged: "Nothing was new." };
    const kept =
      overriding > 0 ? ` ${counted(overriding, "vehicle")} got a model and kept overrides from before it.` : "";
    const summary = `Uploaded ${counted(added + updated, kind)}, ${added} of them new.${kept}`;
    return { action: `${kind}.upload`, summary, after: { added, updated } };
  });
  return { ...tally, ...receipt };
}

export function uploadCharacters(
  writer: Writer,
  { characters, ...request }: ParsedInputs["host"]["uploadCharacters"],
): Promise<UploadReceipt> {
  const notes: Note[] = [];
  const given = withoutRepeats(readRows(uploadedCharacterSchema, "id", characters, notes), notes);
  return upload(writer, "character", request, { rows: given, notes }, async (change, tally) => {
    const known = byId(await change.tx.character.findMany({ where: { id: { in: given.map(({ id }) => id) } } }));
    const rows: CharacterRow[] = [];
    for (const { id, name, steamId: givenSteamId } of given) {
      const old = known.get(id);
      const steamId = givenSteamId ?? old?.steamId ?? null;
      if (old?.removedAt) tally.notes.push({ id, message: STAYS_REMOVED });
      else if (old?.name !== name || old.steamId !== steamId) {
        rows.push({ id, name, steamId });
        tally[old ? "updated" : "added"]++;
      }
    }
    await recordingRows(
      change,
      "characters",
      rows.map(({ id }) => id),
      () => saveCharacters(change, rows),
    );
  });
}

/** A function that takes a plate for a vehicle, and says whether it was free. */
async function plateClaims(tx: Tx, given: UploadedVehicle[]): Promise<(plate: string) => boolean> {
  const { wanted } = derived<{ wanted: string }>("given");
  // The database's own upper(), since that is what its index of plates goes by.
  const plates = await select(
    tx,
    {
      plate: wanted,
      key: computed<string>(sql`upper(${wanted})`),
      taken: isTrue(sql`EXISTS (SELECT FROM "Vehicle" WHERE upper(plate) = upper(${wanted}) AND "removedAt" IS NULL)`),
    },
    sql`FROM unnest(${texts(given.flatMap(({ plate }) => plate || []))}) given(wanted)`,
  );
  const keys = new Map(plates.map(({ plate, key }) => [plate, key]));
  const free = new Set(plates.filter(({ taken }) => !taken).map(({ key }) => key));
  return (plate) => free.delete(keys.get(plate)!);
}

/** A function that says why a row's owner cannot own a vehicle, if so. */
async function ownerProblems(tx: Tx, given: UploadedVehicle[]): Promise<(row: UploadedVehicle) => string | null> {
  const named = (field: "ownerId" | "ownerGroupId"): { id: { in: string[] } } => ({
    id: { in: given.flatMap((row) => row[field] ?? []) },
  });
  const characters = byId(await tx.character.findMany({ where: named("ownerId") }));
  const groups = new Map((await tx.group.findMany({ where: named("ownerGroupId") })).map((group) => [group.id, group]));
  return ({ ownerId, ownerGroupId }) => {
    if (ownerId && ownerGroupId) return "Its owner was not taken. A vehicle has one owner: a character or a group.";
    const [kind, owner] = ownerId ? ["character", characters.get(ownerId)] : ["group", groups.get(ownerGroupId!)];
    if (!owner)
      return `Its owner was not taken. No ${kind} has the id “${ownerId ?? ownerGroupId}”. Upload the ${kind}, then the vehicle again.`;
    return owner.removedAt ? "Its owner was removed." : null;
  };
}

export function uploadVehicles(
  writer: Writer,
  { vehicles, ...request }: ParsedInputs["host"]["uploadVehicles"],
  desk: Desk,
): Promise<UploadReceipt> {
  const notes: Note[] = [];
  const given = withoutRepeats(readRows(uploadedVehicleSchema, "id", vehicles, notes), notes);
  const alongside = (tx: Tx, hostId: string): Promise<void> => noteUploaded(tx, desk, hostId, given);
  return upload(writer, "vehicle", request, { rows: given, notes, alongside }, async (change, tally) => {
    const { tx } = change;
    const ownerProblem = await ownerProblems(tx, given);
    const claimPlate = await plateClaims(tx, given);
    const models = await tx.vehicleModel.findMany({ where: { removedAt: null }, select: { id: true, name: true } });
    const modelIds = new Map(models.flatMap(({ id, name }) => [[fold(name), id] as const, [fold(id), id] as const]));
    const known = byId(
      await tx.vehicle.findMany({
        where: { id: { in: given.map(({ id }) => id) } },
        include: { ownerships: { select: { characterId: true, groupId: true, startedAt: true, endedAt: true } } },
      }),
    );

    const rows: VehicleRow[] = [];
    const newOwners: NewOwner[] = [];
    for (const row of given) {
      const { id, plate: wanted, model, ownerId = null, ownerGroupId = null } = row;
      const note = (message: string): void => void tally.notes.push({ id, message });
      const old = known.get(id);
      if (old?.removedAt) {
        note(STAYS_REMOVED);
        continue;
      }

      const plate = old?.plate ?? (wanted && claimPlate(wanted) ? wanted : null);
      if (wanted && !plate) note(`Another vehicle has the plate ${wanted}, so this one has none.`);
      else if (wanted && wanted !== plate)
        note(`Its plate was left as ${plate}. Send PATCH /host/vehicles/ID to change it.`);
      const namedModelId = modelIds.get(fold(model ?? ""));
      const modelId = old?.modelId ?? namedModelId ?? null;
      if (model && !modelId) note(`The fleet has no model called ${model}.`);
      else if (model && namedModelId !== modelId) note(`Its model was left as it is, which is not ${model}.`);
      const reportedModel = modelId ? null : model || old?.reportedModel || null;

      const kept = old && old.modelId !== modelId && overridesText(overridesOf(old));
      if (kept) {
        note(`It keeps ${kept}, from before it had this model.`);
        tally.overriding++;
      }

      // Owners from before the row was made are those of a demo vehicle that had its id.
      const history = old?.ownerships.filter(({ startedAt }) => startedAt >= old.createdAt) ?? [];
      const owner = history.find(({ endedAt }) => !endedAt);
      const namesOwner = ownerId !== null || ownerGroupId !== null;
      // Null says that it has no owner. A row without either field says nothing.
      const statesOwner = row.ownerId !== undefined || row.ownerGroupId !== undefined;
      const differs =
        statesOwner && (ownerId !== (owner?.characterId ?? null) || ownerGroupId !== (owner?.groupId ?? null));
      const problem = namesOwner && ownerProblem(row);
      const isFirstOwner = namesOwner && !problem && history.length === 0;
      if (isFirstOwner) newOwners.push({ vehicleId: id, characterId: ownerId, groupId: ownerGroupId });
      else if (differs) note(problem || "Its owner was left as it is. Record a sale to change it.");

      const isSame = old?.plate === plate && old.modelId === modelId && old.reportedModel === reportedModel;
      if (isSame && !isFirstOwner) continue;
      rows.push({ id, plate, modelId, reportedModel, keepOverrides: true });
      tally[old ? "updated" : "added"]++;
    }
    await recordingRows(
      change,
      "vehicles",
      rows.map(({ id }) => id),
      () => saveVehicles(change, rows),
    );
    await setOwners(change, newOwners);
  });
}
