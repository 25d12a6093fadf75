import type { Named } from "@/lib/api/contract/refs";
import { MODEL_EXITS_LISTED, type ModelExit, type TroubledModel } from "@/lib/api/contract/replays";
import { FINDING_CODES, type FindingCause, type FindingCode } from "@/lib/diagnosis/findings";
import { WEEK_MS } from "@/lib/diagnosis/rules";
import type { Tx } from "@/lib/server/core/database/database";
import { columnsOf, computed, object, pick, select } from "@/lib/server/core/database/select";
import { instant, sql } from "@/lib/server/core/database/sql";
import { overridesOf } from "@/lib/server/fleet/vehicle-list";
import type { StoredExit } from "./stored";

/** Two instances may time one exit a little differently. */
const SAME_EXIT_MS = 400;

/** Those of these vehicles whose ExitOffset is their own, which moving the model's would not mend. */
export async function overridingExits(tx: Tx, ids: string[]): Promise<Map<string, Named>> {
  const rows = await tx.vehicle.findMany({ where: { id: { in: ids }, removedAt: null } });
  const overriding = rows.filter((row) => overridesOf(row).exitOffset);
  return new Map(overriding.map(({ id, plate }) => [id, { id, name: plate ?? id }]));
}

/** The latest exits from a model that went wrong. They name no player, so designers may see them. */
export async function failedExitsOf(tx: Tx, modelId: string, including?: string): Promise<ModelExit[]> {
  const read = { omit: { data: true }, include: { finding: { select: { cause: true } } } } as const;
  const asked = including ? await tx.recording.findMany({ ...read, where: { modelId, id: including } }) : [];
  const latest = await tx.recording.findMany({
    ...read,
    where: { modelId },
    orderBy: [{ simulated: "asc" }, { startedAt: "desc" }],
    take: MODEL_EXITS_LISTED,
  });
  const rank = (code: string): number => FINDING_CODES.indexOf(code as FindingCode);
  const rows = [...asked, ...latest.toSorted((a, b) => rank(a.code) - rank(b.code))].map((row) => {
    const exit = row.exit as unknown as StoredExit;
    return { ...row, exit, exitAt: +row.startedAt + exit.at };
  });
  // One exit can lead to several findings, such as a fall and then a call for help. The worst stands for them.
  const exits = rows
    .filter(
      (row) =>
        row ===
        rows.find(
          ({ characterId, exitAt }) => characterId === row.characterId && Math.abs(exitAt - row.exitAt) < SAME_EXIT_MS,
        ),
    )
    .sort((a, b) => Number(a.simulated) - Number(b.simulated) || b.exitAt - a.exitAt);

  const overriding = await overridingExits(
    tx,
    exits.map(({ exit }) => exit.vehicle),
  );
  return exits.map(
    ({ id, code, finding, startedAt, simulated, exit: { angles, offset, isReported, seenAt, vehicle } }) => ({
      id,
      code: code as FindingCode,
      cause: finding.cause as FindingCause | null,
      startedAt: startedAt.toISOString(),
      simulated,
      ...{ angles, offset, isReported, seenAt },
      overriddenBy: overriding.get(vehicle) ?? null,
    }),
  );
}

/** Publishing takes a model off the list, since the designer has then had their say. */
export function troubledModels(tx: Tx, now: number): Promise<TroubledModel[]> {
  const [r, m] = [columnsOf("Recording", "r"), columnsOf("VehicleModel", "m")];
  const players = computed<number>(sql`count(DISTINCT ${r.characterId})::int`);
  return select(
    tx,
    { model: object(pick(m, "id", "name")), ...pick(r, "simulated"), players },
    sql`FROM "VehicleModel" m JOIN "Recording" r ON ${r.modelId} = ${m.id}
      WHERE ${m.removedAt} IS NULL AND ${r.startedAt} > greatest(
        ${instant(new Date(now - WEEK_MS))}, (SELECT max("createdAt") FROM "LayoutRevision" WHERE "modelId" = ${m.id}))
      GROUP BY ${m.id}, ${r.simulated} ORDER BY ${r.simulated}, ${players} DESC, ${m.name}`,
  );
}
