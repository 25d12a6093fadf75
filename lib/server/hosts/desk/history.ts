import type { Outputs } from "@/lib/api/contract";
import type { FindingCount } from "@/lib/api/contract/desk";
import { isLikely, type FindingCause, type FindingCode } from "@/lib/diagnosis/findings";
import { HISTORY_KEPT_AT_MOST_MS } from "@/lib/diagnosis/recording/report-history";
import { KEPT_FOR_DAYS, SIMULATED_KEPT_FOR_DAYS } from "@/lib/diagnosis/retention";
import type { Tx } from "@/lib/server/core/database/database";
import { columnsOf, iso, object, pick, select, subquery } from "@/lib/server/core/database/select";
import { all, sql } from "@/lib/server/core/database/sql";
import { readCalls } from "./calls";
import type { Desk } from "./desk";
import { recordedCharacter } from "./past-players";
import { forgetPlayersWithoutRecords } from "./reported-players";
import { readRescues } from "./rescues";

const LISTED = 100;
const DAY_MS = 24 * 60 * 60_000;

export async function historyOf(desk: Desk, characterId: string): Promise<Outputs["desk"]["history"]> {
  const { db } = desk;
  const latest = { where: { characterId }, take: LISTED };
  const [findings, calls, rescues, notes, character] = await Promise.all([
    db.findingRecord.findMany({
      ...latest,
      orderBy: { startedAt: "desc" },
      include: { host: true, recording: { select: { id: true } } },
    }),
    readCalls(db, { characterId }, LISTED),
    readRescues(db, { characterId }, LISTED),
    db.staffNote.findMany({ ...latest, orderBy: { createdAt: "desc" } }),
    recordedCharacter(desk, characterId),
  ]);
  const { fleet } = desk;
  await fleet.vehicles.fetch(findings.flatMap(({ vehicleId }) => vehicleId ?? []));
  return {
    character,
    findings: findings.map(({ host, simulated, code, cause, vehicleId, startedAt, endedAt, recording }) => ({
      host: { id: host.id, name: host.name, simulated },
      code: code as FindingCode,
      cause: cause as FindingCause | null,
      likely: isLikely(code as FindingCode),
      vehicle: vehicleId === null ? null : fleet.vehicle(vehicleId),
      startedAt: startedAt.toISOString(),
      endedAt: endedAt?.toISOString() ?? null,
      hasReplay: recording !== null || Date.now() - +startedAt < HISTORY_KEPT_AT_MOST_MS,
    })),
    calls,
    rescues,
    notes: notes.map((note) => ({ ...note, createdAt: note.createdAt.toISOString() })),
  };
}

/** Counts the findings in vehicles, the commonest first. */
export async function countFindings(tx: Tx, modelId: string | undefined): Promise<FindingCount[]> {
  const f = columnsOf("FindingsByModel", "f");
  const m = columnsOf("VehicleModel", "m");
  const rows = await select(
    tx,
    {
      model: subquery(object(pick(m, "id", "name")), sql`FROM "VehicleModel" m WHERE m.id = ${f.modelId}`),
      ...pick(f, "code", "cause", "simulated", "count"),
      rescues: f.rescued,
      lastAt: iso(f.lastAt),
    },
    sql`FROM "FindingsByModel" f WHERE ${all(sql`count > 0`, modelId && sql`"modelId" = ${modelId}`)}
      ORDER BY simulated, count DESC, code, cause`,
  );
  return rows.map((row) => ({ ...row, code: row.code as FindingCode, cause: (row.cause as FindingCause) || null }));
}

export async function deleteOldRecords(tx: Tx, now: number): Promise<void> {
  const old = { lt: new Date(now - KEPT_FOR_DAYS * DAY_MS) };
  const simulated = { simulated: true, endedAt: { lt: new Date(now - SIMULATED_KEPT_FOR_DAYS * DAY_MS) } };
  await tx.findingRecord.deleteMany({ where: { OR: [{ endedAt: old }, simulated] } });
  await tx.helpCall.deleteMany({ where: { OR: [{ endedAt: old }, simulated] } });
  await tx.findingsByTime.deleteMany({ where: { count: 0 } });
  await tx.hostCommand.deleteMany({ where: { sentAt: old } });
  await tx.staffNote.deleteMany({ where: { createdAt: old } });
  await forgetPlayersWithoutRecords(tx);
  await tx.hostRequest.deleteMany({ where: { createdAt: old } });
}
