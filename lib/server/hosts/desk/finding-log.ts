import type { FindingCause, FindingCode } from "@/lib/diagnosis/findings";
import { GIVEN_UP_AFTER_MS, isStale } from "@/lib/protocol/order";
import { keyOf, SIGHTINGS_TO_RAISE, type TrackedFinding } from "@/lib/diagnosis/queue";
import { SEASON_STARTED_IN } from "@/lib/server/core/changes/season";
import { executeUnaudited, type Db } from "@/lib/server/core/database/database";
import type { FindingRecord } from "@/lib/server/core/database/generated/client";
import { sql, table } from "@/lib/server/core/database/sql";
import type { ReportHeader } from "./live-host";
import type { LiveHosts } from "./live-hosts";

/** With the database away for long, the oldest go unrecorded. */
const MAX_UNSAVED = 20_000;

type Unsaved = Omit<FindingRecord, "modelId" | "sequence" | "rescued">;

const COLUMNS = `"hostId" text, "bootId" text, simulated boolean, "characterId" text, code text, cause text,
  "vehicleId" text, seat "Seat", "startedAt" timestamptz, "endedAt" timestamptz`;

function trackedFrom({ characterId: who, vehicleId: vehicle, seat, startedAt, ...record }: Unsaved): TrackedFinding {
  const finding = { who, vehicle, seat, code: record.code as FindingCode, cause: record.cause as FindingCause | null };
  return { ...finding, id: keyOf(finding), since: +startedAt, sightings: SIGHTINGS_TO_RAISE, agedOut: false };
}

/** Keeps findings in the database, a moment after they are raised and end. */
export class FindingLog {
  private readonly unsaved = new Map<string, Unsaved>();
  private open: FindingRecord[] = [];

  constructor(
    private readonly db: Db,
    private readonly liveHosts: LiveHosts,
  ) {}

  record(
    hostId: string,
    { bootId, simulated }: ReportHeader,
    findings: TrackedFinding[],
    endedAt: number | null,
  ): void {
    for (const { id, who, code, cause, vehicle, seat, since } of findings) {
      const times = { startedAt: new Date(since), endedAt: endedAt === null ? null : new Date(endedAt) };
      const record = { hostId, bootId, simulated, characterId: who, code, cause, vehicleId: vehicle, seat, ...times };
      this.unsaved.set(`${hostId} ${since} ${id}`, record);
      if (this.unsaved.size > MAX_UNSAVED) this.unsaved.delete(this.unsaved.keys().next().value!);
    }
  }

  /** What was wrong on a host when Motorpool stopped. If it still is, it keeps its age and is not counted twice. */
  leftOpen(hostId: string, bootId: string): TrackedFinding[] {
    return this.open.filter((record) => record.hostId === hostId && record.bootId === bootId).map(trackedFrom);
  }

  async loadOpen(): Promise<void> {
    this.open = await this.db.findingRecord.findMany({ where: { endedAt: null } });
  }

  /** Leaves out what began in an earlier season, whose ids may be other characters’ now. */
  async save(): Promise<void> {
    const batch = [...this.unsaved];
    if (batch.length === 0) return;
    const records = batch.map(([, record]) => record);
    await executeUnaudited(
      this.db,
      "FindingRecord",
      (findings) => sql`
      INSERT INTO ${findings} AS old
        ("hostId", "bootId", simulated, "characterId", code, cause, "vehicleId", seat, "startedAt", "endedAt", "modelId")
      SELECT given.*, (SELECT "modelId" FROM "Vehicle" WHERE id = given."vehicleId")
      FROM ${table(records, COLUMNS)} WHERE given."hostId" IN (SELECT id FROM "Host")
        AND NOT EXISTS (SELECT FROM "AuditEntry" WHERE number = ${SEASON_STARTED_IN} AND at > given."startedAt")
      ON CONFLICT ("characterId", "startedAt", "hostId", code)
      DO UPDATE SET "endedAt" = coalesce(excluded."endedAt", old."endedAt")`,
    );
    for (const [key, record] of batch) if (this.unsaved.get(key) === record) this.unsaved.delete(key);
  }

  /** Ends the records whose end nobody saw: their host went away, or the instance that saw it died. */
  async closeAbandoned(): Promise<void> {
    const { db } = this;
    const now = Date.now();
    for (const { host, ...record } of await db.findingRecord.findMany({
      where: { endedAt: null },
      include: { host: true },
    })) {
      const live = this.liveHosts.get(host.id);
      const { id, since } = trackedFrom(record);
      const seenAt = Math.max(since, live?.progress.receivedAt ?? host.lastSeenAt?.getTime() ?? 0);
      const isOver =
        live && !isStale(seenAt, now)
          ? !live.tracked.some((finding) => finding.id === id && finding.since === since)
          : now - seenAt > GIVEN_UP_AFTER_MS;
      const { hostId, characterId, code, startedAt } = record;
      const where = { hostId, characterId, code, startedAt, endedAt: null };
      if (isOver) await db.findingRecord.updateMany({ where, data: { endedAt: new Date(seenAt) } });
    }
  }
}
