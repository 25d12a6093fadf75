import { SEVERITY, type FindingCause, type FindingCode } from "@/lib/diagnosis/findings";
import { GIVEN_UP_AFTER_MS, isStale } from "@/lib/protocol/order";
import { isRaised, keyOf, SAME_EPISODE_MS, SIGHTINGS_TO_RAISE, type TrackedFinding } from "@/lib/diagnosis/queue";
import { SEASON_STARTED_IN } from "@/lib/server/core/changes/season";
import { executeUnaudited, type Db } from "@/lib/server/core/database/database";
import type { FindingRecord } from "@/lib/server/core/database/generated/client";
import { sql, table } from "@/lib/server/core/database/sql";
import type { ReportHeader } from "./live-host";
import type { LiveHosts } from "./live-hosts";
import { rememberPlayers } from "./reported-players";

/** With the database away for long, the oldest go unrecorded. */
const MAX_UNSAVED = 20_000;

type Unsaved = Omit<FindingRecord, "modelId" | "rescued">;

const COLUMNS = `"hostId" text, "bootId" text, simulated boolean, "characterId" text, code text, cause text,
  "vehicleId" text, seat "Seat", "startedAt" timestamptz, "endedAt" timestamptz, sequence float8`;

function trackedFrom({ characterId: who, vehicleId: vehicle, seat, startedAt, ...record }: Unsaved): TrackedFinding {
  const finding = { who, vehicle, seat, code: record.code as FindingCode, cause: record.cause as FindingCause | null };
  return { ...finding, id: keyOf(finding), since: +startedAt, sightings: SIGHTINGS_TO_RAISE, agedOut: false };
}

/** Keeps findings in the database, a moment after they are raised and end. */
export class FindingLog {
  private readonly unsaved = new Map<string, Unsaved>();
  private unfinished: FindingRecord[] = [];

  constructor(
    private readonly db: Db,
    private readonly liveHosts: LiveHosts,
  ) {}

  /** Opens the findings' records, or with `endedAt` ends them. */
  record(hostId: string, header: ReportHeader, findings: TrackedFinding[], endedAt: number | null): void {
    const { bootId, simulated, sequence } = header;
    for (const { who, code, cause, vehicle, seat, since, goneAt } of findings) {
      const times = { startedAt: new Date(since), endedAt: endedAt === null ? null : new Date(goneAt ?? endedAt) };
      const record = { hostId, bootId, simulated, characterId: who, code, cause, vehicleId: vehicle, seat, ...times };
      this.unsaved.set(`${hostId} ${since} ${code} ${who}`, { ...record, sequence });
      if (this.unsaved.size > MAX_UNSAVED) this.unsaved.delete(this.unsaved.keys().next().value!);
    }
  }

  /**
   * What was wrong on a host when Motorpool stopped, or had been moments before. If it still is, it keeps its age and is
   * not counted twice.
   */
  leftOpen(hostId: string, bootId: string): TrackedFinding[] {
    const records = this.unfinished.filter((record) => record.hostId === hostId && record.bootId === bootId);
    this.unfinished = this.unfinished.filter((record) => !records.includes(record));
    // Nobody was looking meanwhile, so the wait for one to come back starts again.
    const ended = { sightings: 0, goneAt: Date.now() };
    return records.map((record) => ({ ...trackedFrom(record), ...(record.endedAt && ended) }));
  }

  async loadOpen(): Promise<void> {
    const seenAfter = new Date(Date.now() - GIVEN_UP_AFTER_MS);
    const hosts = await this.db.host.findMany({ where: { lastSeenAt: { gt: seenAfter } } });
    const justEnded = hosts.map(({ id, lastSeenAt }) => ({
      hostId: id,
      endedAt: { gt: new Date(+lastSeenAt! - SAME_EPISODE_MS) },
    }));
    // A host's time is saved only now and then, so a crash may have left it none.
    const recent = { endedAt: { gt: new Date(Date.now() - SAME_EPISODE_MS) } };
    const where = { OR: [{ endedAt: null }, recent, ...justEnded] };
    const records = await this.db.findingRecord.findMany({ where, orderBy: { startedAt: "asc" } });
    const latest = new Map(records.map((record) => [`${record.hostId} ${trackedFrom(record).id}`, record]));
    this.unfinished = [...latest.values()];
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
      INSERT INTO ${findings} AS old ("hostId", "bootId", simulated, "characterId", code, cause, "vehicleId", seat,
        "startedAt", "endedAt", sequence, "modelId", rescued)
      SELECT given.*, (SELECT "modelId" FROM "Vehicle" WHERE id = given."vehicleId"), EXISTS (
        SELECT FROM "HostCommand" c WHERE c."characterId" = given."characterId" AND c."hostId" = given."hostId"
          AND c."sentAt" BETWEEN given."startedAt" AND coalesce(given."endedAt", 'infinity'))
      FROM ${table(records, COLUMNS)} WHERE given."hostId" IN (SELECT id FROM "Host")
        AND NOT EXISTS (SELECT FROM "AuditEntry" WHERE number = ${SEASON_STARTED_IN} AND at > given."startedAt")
      ON CONFLICT ("characterId", "startedAt", "hostId", code)
      DO UPDATE SET "endedAt" = excluded."endedAt", sequence = excluded.sequence, rescued = old.rescued OR excluded.rescued
      WHERE excluded.sequence > old.sequence OR excluded.sequence = old.sequence AND excluded."endedAt" IS NOT NULL`,
    );
    await rememberPlayers(
      this.db,
      this.liveHosts,
      records.map(({ hostId, characterId, simulated, code, startedAt }) => ({
        hostId,
        characterId,
        simulated,
        seenAt: startedAt,
        isStuck: SEVERITY[code as FindingCode] === "stuck",
      })),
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
          ? !live.tracked.some((finding) => finding.id === id && finding.since === since && isRaised(finding))
          : now - seenAt > GIVEN_UP_AFTER_MS;
      const { hostId, characterId, code, startedAt } = record;
      const where = { hostId, characterId, code, startedAt, endedAt: null };
      if (isOver) await db.findingRecord.updateMany({ where, data: { endedAt: new Date(seenAt) } });
    }
  }
}
