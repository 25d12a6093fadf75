import type { Outputs } from "@/lib/api/contract";
import type { FindingCount } from "@/lib/api/contract/desk";
import type { FindingCause, FindingCode } from "@/lib/diagnosis/findings";
import { KEPT_FOR_DAYS } from "@/lib/diagnosis/retention";
import type { Tx } from "@/lib/server/core/database/database";
import { columnsOf, computed, iso, object, pick, select, subquery } from "@/lib/server/core/database/select";
import { all, sql } from "@/lib/server/core/database/sql";
import type { Desk } from "./desk";
import { readRescues } from "./rescues";

const LISTED = 100;
const DAY_MS = 24 * 60 * 60_000;

export async function historyOf(desk: Desk, characterId: string): Promise<Outputs["desk"]["history"]> {
  const { db } = desk;
  const latest = { where: { characterId }, take: LISTED };
  const [findings, rescues, notes] = await Promise.all([
    db.findingRecord.findMany({ ...latest, orderBy: { startedAt: "desc" }, include: { host: true } }),
    readRescues(db, { characterId }, LISTED),
    db.staffNote.findMany({ ...latest, orderBy: { createdAt: "desc" } }),
  ]);
  const { fleet } = desk;
  await fleet.vehicles.fetch(findings.flatMap(({ vehicleId }) => vehicleId ?? []));
  return {
    findings: findings.map(({ host, simulated, code, cause, vehicleId, startedAt, endedAt }) => ({
      host: { id: host.id, name: host.name, simulated },
      code: code as FindingCode,
      cause: cause as FindingCause | null,
      vehicle: vehicleId === null ? null : fleet.vehicle(vehicleId),
      startedAt: startedAt.toISOString(),
      endedAt: endedAt?.toISOString() ?? null,
    })),
    rescues,
    notes: notes.map((note) => ({ ...note, createdAt: note.createdAt.toISOString() })),
  };
}

/** Counts the findings in vehicles, the commonest first. */
export async function countFindings(tx: Tx, modelId: string | undefined): Promise<FindingCount[]> {
  const f = columnsOf("FindingRecord", "f");
  const m = columnsOf("VehicleModel", "m");
  const rows = await select(
    tx,
    {
      model: subquery(object(pick(m, "id", "name")), sql`FROM "VehicleModel" m WHERE m.id = ${f.modelId}`),
      ...pick(f, "code", "cause", "simulated"),
      count: computed<number>(sql`count(*)::int`),
      rescues: computed<number>(sql`count(*) FILTER (WHERE EXISTS (
        SELECT FROM "HostCommand" c WHERE c."characterId" = f."characterId" AND c."hostId" = f."hostId"
          AND c."sentAt" BETWEEN f."startedAt" AND coalesce(f."endedAt", 'infinity')))::int`),
      lastAt: iso(computed<Date>(sql`max(${f.startedAt})`)),
    },
    sql`FROM "FindingRecord" f WHERE ${all(sql`"vehicleId" IS NOT NULL`, modelId && sql`"modelId" = ${modelId}`)}
      GROUP BY f."modelId", code, cause, simulated ORDER BY simulated, count(*) DESC, code, cause`,
  );
  return rows.map((row) => ({ ...row, code: row.code as FindingCode, cause: row.cause as FindingCause | null }));
}

/** A simulated host makes findings all day, and those are kept for one day only. */
export async function deleteOldRecords(tx: Tx, now: number): Promise<void> {
  const old = { lt: new Date(now - KEPT_FOR_DAYS * DAY_MS) };
  const simulated = { simulated: true, endedAt: { lt: new Date(now - DAY_MS) } };
  await tx.findingRecord.deleteMany({ where: { OR: [{ endedAt: old }, simulated] } });
  await tx.hostCommand.deleteMany({ where: { sentAt: old } });
  await tx.staffNote.deleteMany({ where: { createdAt: old } });
  await tx.hostRequest.deleteMany({ where: { createdAt: old } });
}
