import type { Outputs } from "@/lib/api/contract";
import type { FindingCount } from "@/lib/api/contract/desk";
import type { FindingCause, FindingCode } from "@/lib/diagnosis/findings";
import { KEPT_FOR_DAYS } from "@/lib/diagnosis/limits";
import type { App } from "@/lib/server/app";
import type { Tx } from "@/lib/server/core/database/database";
import { all, iso, sql } from "@/lib/server/core/database/sql";
import { named } from "@/lib/server/fleet/columns";
import { fleetMirrorOf } from "./fleet-mirror";
import { readRescues } from "./rescues";

const LISTED = 100;
const DAY_MS = 24 * 60 * 60_000;

export async function historyOf(app: App, characterId: string): Promise<Outputs["desk"]["history"]> {
  const { db } = app;
  const latest = { where: { characterId }, take: LISTED };
  const [findings, rescues, notes] = await Promise.all([
    db.findingRecord.findMany({ ...latest, orderBy: { startedAt: "desc" }, include: { host: true } }),
    readRescues(db, { characterId }, LISTED),
    db.staffNote.findMany({ ...latest, orderBy: { createdAt: "desc" } }),
  ]);
  const fleet = fleetMirrorOf(app);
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

/** Of findings in vehicles, the commonest first. */
export function countFindings(tx: Tx, modelId: string | undefined): Promise<FindingCount[]> {
  return tx.$queryRaw<FindingCount[]>`
    SELECT ${named("VehicleModel", `f."modelId"`)} AS model, code, cause, simulated, count(*)::int,
      count(*) FILTER (WHERE EXISTS (
        SELECT FROM "HostCommand" c WHERE c."characterId" = f."characterId" AND c."hostId" = f."hostId"
          AND c."sentAt" BETWEEN f."startedAt" AND coalesce(f."endedAt", 'infinity')))::int AS rescues,
      ${iso(`max("startedAt")`)} AS "lastAt"
    FROM "FindingRecord" f WHERE ${all(sql`"vehicleId" IS NOT NULL`, modelId && sql`"modelId" = ${modelId}`)}
    GROUP BY f."modelId", code, cause, simulated ORDER BY simulated, count(*) DESC, code, cause`;
}

/** A simulated host makes findings all day, and those are kept for one day only. */
export async function deleteOldRecords(tx: Tx, now: number): Promise<void> {
  const old = { lt: new Date(now - KEPT_FOR_DAYS * DAY_MS) };
  const simulated = { simulated: true, endedAt: { lt: new Date(now - DAY_MS) } };
  await tx.findingRecord.deleteMany({ where: { OR: [{ endedAt: old }, simulated] } });
  await tx.hostCommand.deleteMany({ where: { sentAt: old } });
  await tx.staffNote.deleteMany({ where: { createdAt: old } });
  await tx.hostSale.deleteMany({ where: { createdAt: old } });
}
