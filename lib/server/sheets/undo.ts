import { isDeepStrictEqual } from "node:util";
import { OFFSET_NAMES, type OffsetName } from "@/lib/vehicle/offsets";
import type { Change } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { Character, Vehicle } from "@/lib/server/core/database/generated/client";
import { coalesce, columnsOf, derived, pick, select } from "@/lib/server/core/database/select";
import { join, raw, sql, table, texts } from "@/lib/server/core/database/sql";
import { conflict, type ApiError } from "@/lib/server/core/errors";
import { GRANT_IN_FORCE } from "@/lib/server/fleet/intervals";
import {
  removeCharacters,
  removeVehicles,
  saveCharacters,
  saveVehicles,
  type CharacterRow,
  type VehicleRow,
} from "@/lib/server/fleet/rows";
import { counted } from "@/lib/server/fleet/wording";
import { fieldsOf, RECORDED, recordingRows, tableOf, type Fields, type RecordedKind } from "./imported-rows";
import { BATCH_SIZE } from "./plan";

type RestoredVehicle = VehicleRow & Record<OffsetName, number[]>;

interface Imported {
  id: string;
  /** Null for a row that the import created. */
  before: Fields | null;
  after: Fields;
  /** Null if it has since been removed. */
  now: Fields | null;
  removedIn: number | null;
}

/** An "ImportedRow", whose JSON `fieldsOf` wrote. */
const r = derived<Imported>("r");
/** Its character or vehicle. */
const t = derived<Character & Pick<Vehicle, "plate">>("t");

const FIELD_NAMES: Record<string, string> = { name: "name", steamId: "Steam ID", plate: "plate", modelId: "model" };

/**
 * Puts back the fields that an import changed, removes the rows that it created, and says so in sentences. Call it once
 * the import's intervals are reversed. A field that the import left alone keeps whatever it has been given since.
 */
export async function undoImportedRows(change: Change, number: number): Promise<string[]> {
  const { tx } = change;
  const kind = (await tx.importedRow.findFirst({ where: { change: number } }))?.kind as RecordedKind | undefined;
  if (!kind) return [];
  const imported = await select(
    tx,
    { ...pick(r, "id", "before", "after"), now: fieldsOf(kind), removedIn: t.removedIn },
    sql`FROM "ImportedRow" r JOIN ${tableOf(kind)} t USING (id) WHERE r.change = ${number} ORDER BY id`,
  );
  // Some have been removed or put back by hand already.
  const rows = imported.filter(({ before, now }) => (before ? changedFields(before, now ?? {}).length > 0 : now));
  for (const row of rows) await checkIsAsImported(tx, kind, row);
  const created = rows.filter(({ before }) => !before).map(({ id }) => id);
  await checkAreUnused(tx, kind, created);

  const restored = rows.flatMap(({ id, before, after, now }) => {
    const fields = before ? changedFields(before, after) : [];
    return fields.length > 0 ? { id, ...now, ...Object.fromEntries(fields.map((name) => [name, before![name]])) } : [];
  });
  if (created.length + restored.length === 0) return [];
  await recordingRows(change, kind, [...created, ...restored.map(({ id }) => id)], async () => {
    await removeCreated(change, kind, created);
    if (kind === "characters") await saveCharacters(change, restored as CharacterRow[]);
    else await restoreVehicles(change, restored as RestoredVehicle[]);
  });

  const noun = kind.slice(0, -1);
  return [
    ...(created.length > 0 ? [`Removes ${counted(created.length, noun)} that the import created.`] : []),
    ...(restored.length > 0 ? [`Puts back what was changed in ${counted(restored.length, noun)}.`] : []),
  ];
}

function changedFields(before: Fields, after: Fields): string[] {
  return Object.keys(before).filter((name) => !isDeepStrictEqual(before[name], after[name]));
}

async function refusal(tx: Tx, cause: string, number: number | null | undefined): Promise<ApiError> {
  const later = number ? await tx.auditEntry.findUnique({ where: { number } }) : null;
  const blame = later ? ` Change ${later.number}, by ${later.actorName}: ${later.summary}` : "";
  return conflict(`This cannot be undone, because ${cause}.${blame}`);
}

async function checkIsAsImported(tx: Tx, kind: RecordedKind, row: Imported): Promise<void> {
  const { id, before, after, now, removedIn } = row;
  const imported = before ? changedFields(before, after) : Object.keys(after);
  if (imported.length === 0) return;
  // Overrides are places on one model's body, and would end with it.
  if (imported.includes("modelId")) imported.push(...OFFSET_NAMES);
  const name = String(after.name ?? after.plate ?? id);
  if (!now) throw await refusal(tx, `${name} has since been removed`, removedIn);
  const field = changedFields(after, now).find((changed) => imported.includes(changed));
  if (!field) return;
  const latest = await tx.fieldChange.findFirst({ where: { tableName: RECORDED[kind].table, rowId: id, field } });
  const what = FIELD_NAMES[field] ?? (field === "reportedModel" ? "model" : "layout");
  throw await refusal(tx, `the ${what} of ${name} has been changed since`, latest?.change);
}

/** Removing a row would end the ownership, grants, membership and impound that it has been given since. */
async function checkAreUnused(tx: Tx, kind: RecordedKind, ids: string[]): Promise<void> {
  const [id, name] =
    kind === "characters" ? [raw(`"characterId"`), t.name] : [raw(`"vehicleId"`), coalesce(t.plate, t.id)];
  const [used] = await select(
    tx,
    { name, startedIn: columnsOf("Ownership", "uses").startedIn },
    sql`FROM (
      SELECT ${id} AS id, "startedIn" FROM "Ownership" WHERE "endedAt" IS NULL
      UNION ALL SELECT ${id}, "startedIn" FROM "Grant" g WHERE ${GRANT_IN_FORCE}
      UNION ALL SELECT ${id}, "startedIn" FROM ${raw(kind === "characters" ? `"Membership"` : `"Impound"`)} WHERE "endedAt" IS NULL
    ) uses JOIN ${tableOf(kind)} t USING (id) WHERE id = ANY(${texts(ids)}) ORDER BY "startedIn", id LIMIT 1`,
  );
  if (used) throw await refusal(tx, `${used.name}, which it created, has since come into use`, used.startedIn);
}

async function removeCreated(change: Change, kind: RecordedKind, ids: string[]): Promise<void> {
  const remove = kind === "characters" ? removeCharacters : removeVehicles;
  for (let done = 0; done < ids.length; done += BATCH_SIZE) await remove(change, ids.slice(done, done + BATCH_SIZE));
  await change.tx
    .$executeRaw`UPDATE ${tableOf(kind)} SET "undoneIn" = "removedIn" WHERE "removedIn" = ${change.number} AND "removedAt" IS NOT NULL`;
}

async function restoreVehicles(change: Change, rows: RestoredVehicle[]): Promise<void> {
  const { tx } = change;
  // Without plates first, so that two which swapped can swap back.
  await saveVehicles(
    change,
    rows.map((row) => ({ ...row, plate: null })),
  );
  const given = table(rows, `id text, plate text, "modelId" text`);
  const [taken] = await select(
    tx,
    { id: columnsOf("Vehicle", "v").id, plate: columnsOf("Vehicle", "given").plate },
    sql`FROM ${given} JOIN "Vehicle" v ON upper(v.plate) = upper(given.plate) AND v."removedAt" IS NULL LIMIT 1`,
  );
  if (taken) throw await refusal(tx, `the plate ${taken.plate} has since gone to the vehicle ${taken.id}`, null);
  const [gone] = await select(
    tx,
    pick(columnsOf("VehicleModel", "m"), "name", "removedIn"),
    sql`FROM ${given} JOIN "VehicleModel" m ON m.id = given."modelId" WHERE "removedAt" IS NOT NULL LIMIT 1`,
  );
  if (gone) throw await refusal(tx, `the model ${gone.name} has since been removed`, gone.removedIn);
  await saveVehicles(change, rows);
  const overriding = rows.filter((row) => OFFSET_NAMES.some((name) => row[name].length > 0));
  await tx.$executeRaw`
    UPDATE "Vehicle" v SET ${join(OFFSET_NAMES.map((name) => raw(`"${name}" = given."${name}"`)))}
    FROM ${table(overriding, ["id text", ...OFFSET_NAMES.map((name) => `"${name}" float8[]`)].join())} WHERE v.id = given.id`;
}
