// Motorpool is the record, so an upload adds what is new and fills gaps, and never undoes what staff have done.
import type { UploadedVehicle, UploadReceipt } from "@/lib/api/contract/host";
import { fold } from "@/lib/formats/fold";
import { overridesText } from "@/lib/vehicle/overrides";
import { write, type Change, type Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { computed, derived, isTrue, select } from "@/lib/server/core/database/select";
import { sql, texts } from "@/lib/server/core/database/sql";
import { invalid } from "@/lib/server/core/errors";
import { holdsItsId, type IdHolder } from "@/lib/server/fleet/held-ids";
import { setOwners, type NewOwner } from "@/lib/server/fleet/intervals";
import { saveCharacters, saveVehicles, type CharacterRow, type VehicleRow } from "@/lib/server/fleet/rows";
import { overridesOf } from "@/lib/server/fleet/vehicle-list";
import { counted } from "@/lib/server/fleet/wording";
import { recordingRows } from "@/lib/server/sheets/imported-rows";

interface Tally extends Omit<UploadReceipt, "change"> {
  /** Vehicles that got a model while they had overrides. */
  overriding: number;
}

type UploadedCharacter = Omit<CharacterRow, "steamId"> & { steamId?: string | null };

const STAYS_REMOVED = "It was removed from the fleet, and stays so until an admin restores it.";

function byId<Row extends IdHolder & { id: string }>(rows: Row[]): Map<string, Row> {
  return new Map(rows.filter(holdsItsId).map((row) => [row.id, row]));
}

async function upload(
  writer: Writer,
  kind: "character" | "vehicle",
  save: (change: Change, tally: Tally) => Promise<void>,
): Promise<UploadReceipt> {
  const tally: Tally = { added: 0, updated: 0, notes: [], overriding: 0 };
  const { change } = await write(writer, async (change) => {
    await save(change, tally);
    const { added, updated, overriding } = tally;
    if (added + updated === 0) return { unchanged: "Nothing was new." };
    const kept =
      overriding > 0 ? ` ${counted(overriding, "vehicle")} got a model and kept overrides from before it.` : "";
    const summary = `Uploaded ${counted(added + updated, kind)}, ${added} of them new.${kept}`;
    return { action: `${kind}.upload`, summary, after: { added, updated } };
  });
  return { change, ...tally };
}

export function uploadCharacters(writer: Writer, given: UploadedCharacter[]): Promise<UploadReceipt> {
  return upload(writer, "character", async (change, tally) => {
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

/** The characters named as owners, who must all be known. */
async function requireOwners(tx: Tx, given: UploadedVehicle[]): Promise<Map<string, { removedAt: Date | null }>> {
  const owners = byId(
    await tx.character.findMany({ where: { id: { in: given.flatMap((row) => row.ownerId ?? []) } } }),
  );
  const problems = given.flatMap(({ ownerId }, index) =>
    ownerId && !owners.has(ownerId)
      ? [[`vehicles.${index}.ownerId`, `No character has the id “${ownerId}”. Upload the characters first.`]]
      : [],
  );
  if (problems.length > 0) throw invalid(Object.fromEntries(problems));
  return owners;
}

export function uploadVehicles(writer: Writer, given: UploadedVehicle[]): Promise<UploadReceipt> {
  return upload(writer, "vehicle", async (change, tally) => {
    const { tx } = change;
    const owners = await requireOwners(tx, given);
    const claimPlate = await plateClaims(tx, given);
    const models = await tx.vehicleModel.findMany({ where: { removedAt: null }, select: { id: true, name: true } });
    const modelIds = new Map(models.flatMap(({ id, name }) => [[fold(name), id] as const, [fold(id), id] as const]));
    const known = byId(
      await tx.vehicle.findMany({
        where: { id: { in: given.map(({ id }) => id) } },
        include: { ownerships: { select: { characterId: true, startedAt: true, endedAt: true } } },
      }),
    );

    const rows: VehicleRow[] = [];
    const newOwners: NewOwner[] = [];
    for (const { id, plate: wanted, model, ownerId } of given) {
      const note = (message: string): void => void tally.notes.push({ id, message });
      const old = known.get(id);
      if (old?.removedAt) {
        note(STAYS_REMOVED);
        continue;
      }

      const plate = old?.plate ?? (wanted && claimPlate(wanted) ? wanted : null);
      if (wanted && !plate) note(`Another vehicle has the plate ${wanted}, so this one has none.`);
      const modelId = old?.modelId ?? modelIds.get(fold(model ?? "")) ?? null;
      if (model && !modelId) note(`The fleet has no model called ${model}.`);
      const reportedModel = modelId ? null : model || old?.reportedModel || null;

      const kept = old && old.modelId !== modelId && overridesText(overridesOf(old));
      if (kept) {
        note(`It keeps ${kept}, from before it had this model.`);
        tally.overriding++;
      }

      // Owners from before the row was made are those of a demo vehicle that had its id.
      const history = old?.ownerships.filter(({ startedAt }) => startedAt >= old.createdAt) ?? [];
      const isFirstOwner = ownerId && history.length === 0 && !owners.get(ownerId)!.removedAt;
      if (isFirstOwner) newOwners.push({ vehicleId: id, characterId: ownerId });
      else if (ownerId && ownerId !== history.find(({ endedAt }) => !endedAt)?.characterId)
        note(
          history.length > 0 ? "Its owner was left as it is. Record a sale to change it." : "Its owner was removed.",
        );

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
