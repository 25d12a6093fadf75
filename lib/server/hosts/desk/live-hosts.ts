import { isAbout } from "@/lib/api/audit-actions";
import type { ChangeNotice } from "@/lib/api/live";
import type { HostUpdate } from "@/lib/api/contract/desk";
import { applyDelta, applyList, diffList, diffReports, type ListDelta, type ReportDelta } from "@/lib/protocol/delta";
import { occupantsOf } from "@/lib/protocol/occupants";
import { advanceProgress, type Progress, type Stamp } from "@/lib/protocol/order";
import type { TrackedFinding } from "@/lib/diagnosis/queue";
import { ReportHistory } from "@/lib/diagnosis/recording/report-history";
import type { TimelineEntry } from "@/lib/diagnosis/timeline";
import { CHANGE, type EventHub } from "@/lib/server/core/live/events";
import type { Store } from "@/lib/server/core/store";
import { RESYNC } from "@/lib/server/core/live/bus";
import type { FleetMirror } from "./fleet-mirror";
import type { DiagnosedReport, LiveHost } from "./live-host";
import { Timelines } from "./timelines";
import { summaryOf, queueOf, occupiedVehiclesOf } from "./views";

const REPORTED = "host.reported";
const WANTED = "host.wanted";
const HANDED_OVER = "host.handed-over";

/** Other instances are sent a whole report this often, and otherwise only what changed. */
const WHOLE_EVERY = 60;

interface Changes extends Pick<DiagnosedReport, "header" | "memory"> {
  after: number;
  report: ReportDelta;
  tracked: ListDelta<TrackedFinding>;
}

type Reported = { hostId: string } & (DiagnosedReport | Changes);

interface HandOver extends DiagnosedReport {
  hostId: string;
  /** Instances do not share a clock. */
  age: number;
  earlierBoots: Stamp[];
  timelines: [string, TimelineEntry[]][];
}

/** The latest report of every host, kept alike on every instance. */
export class LiveHosts {
  private readonly hosts = new Map<string, LiveHost>();

  constructor(
    private readonly store: Store,
    private readonly events: EventHub,
    private readonly fleet: FleetMirror,
  ) {
    const { bus } = store;
    bus.subscribe<Reported>(REPORTED, (message, isOwn) => isOwn || this.receiveFromPeer(message));
    bus.subscribe<string | null>(WANTED, (hostId, isOwn) => isOwn || this.handOver(hostId));
    bus.subscribe<HandOver>(HANDED_OVER, (message, isOwn) => isOwn || this.takeOver(message));
    bus.subscribe(RESYNC, () => this.catchUp());
    // Timelines and findings would otherwise pass to new characters with the same ids.
    bus.subscribe<ChangeNotice>(CHANGE, ({ action }) => isAbout(action, "season") && this.hosts.clear());
  }

  get(hostId: string): LiveHost | undefined {
    return this.hosts.get(hostId);
  }

  all(): [hostId: string, LiveHost][] {
    return [...this.hosts];
  }

  forget(hostId: string): void {
    this.hosts.delete(hostId);
  }

  /** Asks the other instances for all that they hold. */
  catchUp(): void {
    this.store.bus.publish(WANTED, null);
  }

  /** Takes a report that came to this instance, and passes it on. */
  accept(hostId: string, diagnosed: DiagnosedReport, progress: Progress): LiveHost {
    const before = this.hosts.get(hostId);
    if (this.store.kind === "postgresql") {
      const follows = before?.header.bootId === diagnosed.header.bootId && before.reportsSeen % WHOLE_EVERY !== 0;
      this.store.bus.publish(REPORTED, {
        hostId,
        ...(follows ? changesOf(before, diagnosed) : diagnosed),
      } satisfies Reported);
    }
    return this.update(hostId, diagnosed, progress);
  }

  private receiveFromPeer({ hostId, ...message }: Reported): void {
    const before = this.hosts.get(hostId);
    const { header } = message;
    const progress = advanceProgress(before?.progress, header, Date.now());
    if (!progress) return;
    if (!("after" in message)) return void this.update(hostId, message, progress);
    if (before?.header.bootId !== header.bootId || before.header.sequence !== message.after)
      return this.store.bus.publish(WANTED, hostId);
    const report = applyDelta(before.report, message.report);
    this.update(
      hostId,
      { header, report, memory: message.memory, tracked: applyList(before.tracked, message.tracked) },
      progress,
    );
  }

  private handOver(wanted: string | null): void {
    for (const [hostId, { header, report, tracked, memory, progress, timelines }] of this.hosts) {
      if (wanted !== null && wanted !== hostId) continue;
      this.store.bus.publish(HANDED_OVER, {
        hostId,
        header,
        report,
        tracked,
        memory,
        age: Date.now() - progress.receivedAt,
        earlierBoots: progress.earlierBoots,
        timelines: wanted === null ? timelines.all() : [],
      } satisfies HandOver);
    }
  }

  private takeOver({ hostId, age, earlierBoots, timelines, ...diagnosed }: HandOver): void {
    const { bootId, sequence } = diagnosed.header;
    const receivedAt = Date.now() - age;
    const own = this.hosts.get(hostId)?.progress;
    const isNewer = !own || (own.bootId === bootId ? sequence > own.sequence : receivedAt > own.receivedAt);
    if (isNewer) this.update(hostId, diagnosed, { bootId, sequence, receivedAt, earlierBoots });
    this.hosts.get(hostId)!.timelines.adopt(timelines);
  }

  private update(hostId: string, diagnosed: DiagnosedReport, progress: Progress): LiveHost {
    const last = this.hosts.get(hostId);
    const before = last?.header.bootId === progress.bootId ? last : undefined;
    const occupants = occupantsOf(diagnosed.report);
    const timelines = before?.timelines ?? new Timelines();
    if (before) timelines.record(before.occupants, occupants, progress.receivedAt);
    const history = last?.history ?? new ReportHistory();
    history.add(progress.receivedAt, progress.bootId, diagnosed.report);

    const { fleet } = this;
    const inUse = new Set<string>();
    for (const { parent } of occupants.values()) if (parent) inUse.add(parent.id);
    const state = { ...diagnosed, occupants, timelines, inUse };
    const shown = { queue: queueOf(state, fleet), rides: occupiedVehiclesOf(state, fleet) };
    const host = { ...state, progress, history, shown, reportsSeen: (before?.reportsSeen ?? 0) + 1 };
    this.hosts.set(hostId, host);

    const update: HostUpdate = {
      hostId,
      age: Date.now() - progress.receivedAt,
      pulse: summaryOf(host),
      after: before?.header.sequence ?? null,
      queue: diffList(before?.shown.queue ?? [], shown.queue),
      rides: diffList(before?.shown.rides ?? [], shown.rides),
    };
    this.events.emit("report", update, "inspect");
    return host;
  }
}

function changesOf(before: DiagnosedReport, { header, report, tracked, memory }: DiagnosedReport): Changes {
  return {
    header,
    memory,
    after: before.header.sequence,
    report: diffReports(before.report, report),
    tracked: diffList(before.tracked, tracked),
  };
}
