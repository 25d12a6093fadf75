import { may } from "@/lib/access/roles";
import type { Named } from "@/lib/api/contract/refs";
import type { FindingKey, Replay } from "@/lib/api/contract/replays";
import type { FindingCause, FindingCode } from "@/lib/diagnosis/findings";
import { aliases, anonymous } from "@/lib/diagnosis/recording/anonymous";
import { RECORDING_LIMITS } from "@/lib/diagnosis/recording/recording";
import { KEPT_FOR_DAYS } from "@/lib/diagnosis/retention";
import type { Caller } from "@/lib/server/core/caller";
import type { Tx } from "@/lib/server/core/database/database";
import type { FindingRecord, Host, Recording } from "@/lib/server/core/database/generated/client";
import { forbidden, notFound } from "@/lib/server/core/errors";
import type { Desk } from "@/lib/server/hosts/desk/desk";
import { layoutOf } from "@/lib/server/models/read";
import { overridingExits } from "./model-exits";
import { takeFromMemory, type Take } from "./recorder";
import { decompress, type StoredExit } from "./stored";

type Recorded = FindingRecord & { host: Host; recording: Recording | null };

const WITH_RECORDING = { host: true, recording: true } as const;

/** Until its recording is saved, a finding plays from memory. */
export async function replayOfFinding(desk: Desk, { at, ...finding }: FindingKey): Promise<Replay | null> {
  const find = (): Promise<Recorded | null> =>
    desk.db.findingRecord.findFirst({
      where: { ...finding, startedAt: { lte: at }, OR: [{ endedAt: null }, { endedAt: { gte: at } }] },
      orderBy: { startedAt: "desc" },
      include: WITH_RECORDING,
    });
  // The queue shows a finding a moment before it is saved.
  const record = (await find()) ?? (await desk.findings.save().then(find));
  return record && replayOf(desk, record);
}

export async function readReplay(desk: Desk, caller: Caller, id: string): Promise<Replay> {
  const record = await desk.db.findingRecord.findFirst({ where: { recording: { id } }, include: WITH_RECORDING });
  if (!record) {
    const { real } = RECORDING_LIMITS.megabytes;
    throw notFound(
      `This recording is gone. Recordings are kept for ${KEPT_FOR_DAYS} days, or until newer ones fill ${real} MB.`,
    );
  }
  const seesPlayers = may(caller.roles, "inspect");
  if (!seesPlayers && record.recording!.modelId === null)
    throw forbidden("This recording is not of a model’s exit, so it needs the admin or support role.");
  const replay = (await replayOf(desk, record))!;
  return seesPlayers ? replay : withoutNames(replay);
}

async function takeOf(desk: Desk, record: Recorded): Promise<Take | null> {
  if (!record.recording) return takeFromMemory(desk, record);
  return { ...(await decompress(record.recording.data)), exit: record.recording.exit as StoredExit | null };
}

async function replayOf(desk: Desk, record: Recorded): Promise<Replay | null> {
  const take = await takeOf(desk, record);
  if (!take) return null;
  const { db, fleet } = desk;
  const { frames, vehicles, exit } = take;
  const { host, simulated, characterId: who, startedAt } = record;

  const reportedNames = new Map<string, string | undefined>([[who, undefined]]);
  for (const { report } of frames) {
    for (const id of report.vehicles.flatMap(({ driver, passenger }) => [driver, passenger]))
      if (id !== null && !reportedNames.has(id)) reportedNames.set(id, undefined);
    for (const { id, name } of report.characters) reportedNames.set(id, name ?? reportedNames.get(id));
  }
  await Promise.all([fleet.characters.fetch(reportedNames.keys()), fleet.vehicles.fetch(vehicles.map(({ id }) => id))]);

  return {
    id: record.recording?.id ?? null,
    host: { id: host.id, name: host.name, simulated },
    code: record.code as FindingCode,
    cause: record.cause as FindingCause | null,
    startedAt: startedAt.toISOString(),
    who,
    vehicle: record.vehicleId,
    isAnonymous: false,
    characters: Array.from(reportedNames, ([id, name]) => ({ id, name: fleet.character(id, name).name })),
    vehicles: vehicles.map((vehicle) => ({ ...vehicle, name: fleet.vehicle(vehicle.id).name })),
    models: await modelsAsOf(
      db,
      startedAt,
      vehicles.flatMap(({ modelId }) => modelId ?? []),
    ),
    exit: exit && { ...exit, overriddenBy: (await overridingExits(db, [exit.vehicle])).get(exit.vehicle) ?? null },
    frames,
  };
}

async function modelsAsOf(tx: Tx, time: Date, ids: string[]): Promise<Replay["models"]> {
  const revisions = { where: { createdAt: { lte: time } }, orderBy: { number: "desc" }, take: 1 } as const;
  const models = await tx.vehicleModel.findMany({
    where: { id: { in: ids } },
    select: { id: true, name: true, revisions },
  });
  return models.map(({ id, name, revisions: [then] }) => ({
    id,
    name,
    appearance: then ? layoutOf(then).appearance : null,
  }));
}

/** A plate leads to its owner, so vehicles go by their model's name. */
function withoutNames(replay: Replay): Replay {
  const alias = { character: aliases("player"), vehicle: aliases("vehicle") };
  const who = alias.character(replay.who);
  const modelOf = (id: string | null): Named | undefined => replay.models.find((model) => model.id === id);
  return {
    ...replay,
    isAnonymous: true,
    who,
    vehicle: replay.vehicle && alias.vehicle(replay.vehicle),
    characters: replay.characters.map(({ id }, index) => ({ id: alias.character(id), name: `Player ${index + 1}` })),
    vehicles: replay.vehicles.map(({ id, modelId, offsets }) => ({
      id: alias.vehicle(id),
      name: modelOf(modelId)?.name ?? "Vehicle",
      modelId,
      offsets,
    })),
    exit: replay.exit && { ...replay.exit, vehicle: alias.vehicle(replay.exit.vehicle) },
    frames: replay.frames.map(({ at, report }) => ({ at, report: anonymous(report, alias) })),
  };
}
