import { Counter, Gauge, Histogram, type Registry } from "prom-client";
import { FINDING_CODES, SEVERITY } from "@/lib/diagnosis/findings";
import { COMMAND_STATUSES, isOpen } from "@/lib/protocol/commands";
import { GIVEN_UP_AFTER_MS, isStale } from "@/lib/protocol/order";
import type { BackupSchedule } from "@/lib/server/backup/schedule";
import type { HostCommand } from "@/lib/server/core/database/generated/client";
import { databaseBytes } from "@/lib/server/core/health";
import type { Settings } from "@/lib/server/core/settings";
import type { Store } from "@/lib/server/core/store";
import { inTime } from "@/lib/server/core/in-time";
import type { Desk } from "@/lib/server/hosts/desk/desk";
import { registeredHosts, type Registered } from "@/lib/server/hosts/desk/registered-hosts";
import { summaryOf } from "@/lib/server/hosts/desk/views";

export interface Needs {
  settings: Settings;
  store: Store;
  desk: Desk;
  backups: BackupSchedule;
}

/** Well within the ten seconds that Prometheus waits. */
const PATIENCE_MS = 3000;
/** A rescue's end is saved a moment after it happens, or later by an instance that was cut off. */
const SAVED_WITHIN_MS = 10 * 60_000;

const HOST = ["host", "simulated"] as const;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- It would repeat every line.
function define(registers: Registry[]) {
  const gauge = <Label extends string>(name: string, help: string, labelNames: readonly Label[] = []): Gauge<Label> =>
    new Gauge({ name: `motorpool_${name}`, help, labelNames, registers });
  return {
    databaseUp: gauge("database_up", "Whether the database answered within three seconds."),
    databaseSize: gauge("database_size_bytes", "The size of the database."),
    databaseLatency: gauge("database_latency_seconds", "How long its last small query took, waiting included."),
    backupSuccess: gauge("backup_last_success_timestamp_seconds", "When it last succeeded, or 0.", ["task"]),
    backupFailing: gauge("backup_failing", "Whether the last attempt failed.", ["task"]),
    hostUp: gauge("host_up", "Whether a game server reported in the last five seconds.", HOST),
    hostAge: gauge("host_report_age_seconds", "Time since its last report.", HOST),
    hostPlayers: gauge("host_players", "Connected players, while it reports.", HOST),
    queue: gauge("queue_findings", "Findings in the support queue.", ["code", "severity", "simulated"]),
    queueAge: gauge("queue_oldest_seconds", "How long the oldest of them has lasted, or 0.", ["severity", "simulated"]),
    rescues: new Counter({
      name: "motorpool_rescues_total",
      help: "Rescues that have ended.",
      labelNames: ["status", "simulated"],
      registers,
    }),
    timeToRescue: new Histogram({
      name: "motorpool_time_to_rescue_seconds",
      help: "From the start of a finding to its confirmed rescue.",
      labelNames: ["simulated"],
      buckets: [5, 15, 30, 60, 120, 300, 600, 1800],
      registers,
    }),
  };
}

/** What holds for the whole fleet, and so is alike on every instance. While the database is away, its last word stands. */
export class FleetMetrics {
  private readonly metrics: ReturnType<typeof define>;
  private hosts: Registered[] = [];
  private reading?: Promise<void>;
  private rescuesSince = Date.now();
  private counted = new Set<string>();

  constructor(
    private readonly needs: Needs,
    registers: Registry[],
  ) {
    this.metrics = define(registers);
    // A series that begins at 1 shows no increase.
    for (const simulated of ["false", "true"]) {
      this.metrics.timeToRescue.zero({ simulated });
      for (const status of COMMAND_STATUSES) if (!isOpen(status)) this.metrics.rescues.inc({ status, simulated }, 0);
    }
  }

  async read(): Promise<void> {
    // Scrapes share one reading, so that they do not pile up behind a database that hangs.
    this.reading ??= this.readDatabase().finally(() => (this.reading = undefined));
    const isUp = await inTime(
      this.reading.then(() => true),
      PATIENCE_MS,
    );
    this.metrics.databaseUp.set(isUp ? 1 : 0);
    this.readDesk(Date.now());
  }

  private async readDatabase(): Promise<void> {
    const { store, desk, backups } = this.needs;
    const { databaseLatency, databaseSize, backupSuccess, backupFailing } = this.metrics;
    const stop = databaseLatency.startTimer();
    await store.db.$queryRaw`SELECT 1`;
    stop();
    databaseSize.set(await databaseBytes(store.db));
    this.hosts = await registeredHosts(desk);
    for (const [task, status] of Object.entries(await backups.status())) {
      if (!status) continue;
      backupSuccess.set({ task }, status.lastSuccess ? Date.parse(status.lastSuccess.at) / 1000 : 0);
      backupFailing.set({ task }, Number(status.failing));
    }
    await this.countRescues();
  }

  private async countRescues(): Promise<void> {
    const now = Date.now();
    const ended = await this.needs.store.db.hostCommand.findMany({
      where: {
        status: { in: COMMAND_STATUSES.filter((status) => !isOpen(status)) },
        endedAt: { gte: new Date(this.rescuesSince) },
      },
    });
    for (const command of ended) {
      const { id, status, endedAt } = command;
      if (this.counted.has(`${id} ${status}`)) continue;
      const stuckAt = status === "confirmed" ? await this.stuckAt(command) : undefined;
      const simulated = String(command.simulated);
      this.metrics.rescues.inc({ status, simulated });
      if (stuckAt) this.metrics.timeToRescue.observe({ simulated }, (+endedAt! - +stuckAt) / 1000);
      this.counted.add(`${id} ${status}`);
    }
    this.counted = new Set(ended.map(({ id, status }) => `${id} ${status}`));
    this.rescuesSince = Math.max(this.rescuesSince, now - SAVED_WITHIN_MS);
  }

  /** The start of the oldest finding that lasted when the command was sent. Staff can also rescue without one. */
  private async stuckAt({ hostId, characterId, sentAt }: HostCommand): Promise<Date | undefined> {
    const finding = await this.needs.store.db.findingRecord.findFirst({
      where: { hostId, characterId, startedAt: { lte: sentAt }, OR: [{ endedAt: null }, { endedAt: { gte: sentAt } }] },
      orderBy: { startedAt: "asc" },
    });
    return finding?.startedAt;
  }

  private readDesk(now: number): void {
    const { hostUp, hostAge, hostPlayers, queue, queueAge } = this.metrics;
    for (const gauge of [hostUp, hostAge, hostPlayers]) gauge.reset();
    const findings = this.hosts.flatMap(({ row, ref }) => {
      const live = this.needs.desk.liveHosts.get(row.id);
      const labels = { host: ref.name, simulated: String(ref.simulated) };
      const seenAt = live?.progress.receivedAt ?? row.lastSeenAt?.getTime();
      const isUp = live !== undefined && !isStale(live.progress.receivedAt, now);
      hostUp.set(labels, Number(isUp));
      if (seenAt !== undefined) hostAge.set(labels, (now - seenAt) / 1000);
      if (isUp) hostPlayers.set(labels, summaryOf(live).players);
      const queued = live && now - live.progress.receivedAt <= GIVEN_UP_AFTER_MS ? live.shown.queue : [];
      return queued.map(({ code, since }) => ({ code, since, simulated: labels.simulated }));
    });

    for (const simulated of ["false", "true"]) {
      const own = findings.filter((finding) => finding.simulated === simulated);
      for (const code of FINDING_CODES)
        queue.set({ code, severity: SEVERITY[code], simulated }, own.filter((finding) => finding.code === code).length);
      for (const severity of new Set(Object.values(SEVERITY))) {
        const oldest = own.reduce(
          (at, { code, since }) => (SEVERITY[code] === severity ? Math.min(at, since) : at),
          now,
        );
        queueAge.set({ severity, simulated }, (now - oldest) / 1000);
      }
    }
  }
}
