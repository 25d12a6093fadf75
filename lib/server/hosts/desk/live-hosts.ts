import type { HostNews, QueueItem, Ride } from "@/lib/api/contract/desk";
import { applyDelta, applyList, diffList, diffReports, type ListDelta, type ReportDelta } from "@/lib/diagnosis/delta";
import type { FindingCode } from "@/lib/diagnosis/findings";
import { occupantsOf, type Occupant } from "@/lib/diagnosis/occupants";
import { advanceProgress, type Progress, type Stamp } from "@/lib/diagnosis/order";
import type { TrackedFinding } from "@/lib/diagnosis/queue";
import type { Report } from "@/lib/diagnosis/report";
import type { TimelineEntry } from "@/lib/diagnosis/timeline";
import type { App } from "@/lib/server/app";
import { RESYNC } from "@/lib/server/core/live/bus";
import { perApp } from "@/lib/server/per-app";
import { fleetMirrorOf } from "./fleet-mirror";
import { Timelines } from "./timelines";
import { pulseOf, queueOf, ridesOf } from "./views";

const REPORTED = "host.reported";
const WANTED = "host.wanted";
const HANDED_OVER = "host.handed-over";

/** Between these, other instances are sent only what changed. */
const WHOLE_EVERY = 60;

export interface Heading extends Stamp {
  simulated: boolean;
  supports: string[];
  blindSpots: FindingCode[];
}

/** A report, with what the instance that received it made of it. The others take its word. */
export interface Moment {
  heading: Heading;
  report: Report;
  tracked: TrackedFinding[];
}

export interface LiveHost extends Moment {
  progress: Progress;
  occupants: Map<string, Occupant>;
  timelines: Timelines;
  /** What this instance's open pages were last told. */
  shown: { queue: QueueItem[]; rides: Ride[] };
  reportsSeen: number;
}

interface Changes {
  heading: Heading;
  after: number;
  report: ReportDelta;
  tracked: ListDelta<TrackedFinding>;
}

type Reported = { hostId: string } & (Moment | Changes);

interface HandOver extends Moment {
  hostId: string;
  /** Instances do not share a clock. */
  age: number;
  earlierBoots: Stamp[];
  timelines: [string, TimelineEntry[]][];
}

/** The latest report of every host, kept alike on every instance. */
export class LiveHosts {
  private readonly hosts = new Map<string, LiveHost>();

  constructor(private readonly app: App) {
    const { bus } = app;
    bus.subscribe<Reported>(REPORTED, (message, isOwn) => isOwn || this.hear(message));
    bus.subscribe<string | null>(WANTED, (hostId, isOwn) => isOwn || this.handOver(hostId));
    bus.subscribe<HandOver>(HANDED_OVER, (message, isOwn) => isOwn || this.takeOver(message));
    bus.subscribe(RESYNC, () => this.catchUp());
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
    this.app.bus.publish(WANTED, null);
  }

  /** Takes a report that came to this instance, and passes it on. */
  accept(hostId: string, moment: Moment, progress: Progress): LiveHost {
    const before = this.hosts.get(hostId);
    if (this.app.databaseKind === "postgresql") {
      const follows = before?.heading.bootId === moment.heading.bootId && before.reportsSeen % WHOLE_EVERY !== 0;
      this.app.bus.publish(REPORTED, { hostId, ...(follows ? changesOf(before, moment) : moment) } satisfies Reported);
    }
    return this.show(hostId, moment, progress);
  }

  private hear({ hostId, ...message }: Reported): void {
    const before = this.hosts.get(hostId);
    const { heading } = message;
    const progress = advanceProgress(before?.progress, heading, Date.now());
    if (!progress) return;
    if (!("after" in message)) return void this.show(hostId, message, progress);
    if (before?.heading.bootId !== heading.bootId || before.heading.sequence !== message.after)
      return this.app.bus.publish(WANTED, hostId);
    const report = applyDelta(before.report, message.report);
    this.show(hostId, { heading, report, tracked: applyList(before.tracked, message.tracked) }, progress);
  }

  private handOver(wanted: string | null): void {
    for (const [hostId, { heading, report, tracked, progress, timelines }] of this.hosts) {
      if (wanted !== null && wanted !== hostId) continue;
      this.app.bus.publish(HANDED_OVER, {
        hostId,
        heading,
        report,
        tracked,
        age: Date.now() - progress.receivedAt,
        earlierBoots: progress.earlierBoots,
        timelines: wanted === null ? timelines.all() : [],
      } satisfies HandOver);
    }
  }

  private takeOver({ hostId, age, earlierBoots, timelines, ...moment }: HandOver): void {
    const { bootId, sequence } = moment.heading;
    const receivedAt = Date.now() - age;
    const own = this.hosts.get(hostId)?.progress;
    const isNewer = !own || (own.bootId === bootId ? sequence > own.sequence : receivedAt > own.receivedAt);
    if (isNewer) this.show(hostId, moment, { bootId, sequence, receivedAt, earlierBoots });
    this.hosts.get(hostId)!.timelines.adopt(timelines);
  }

  private show(hostId: string, moment: Moment, progress: Progress): LiveHost {
    const last = this.hosts.get(hostId);
    const before = last?.heading.bootId === progress.bootId ? last : undefined;
    const occupants = occupantsOf(moment.report);
    const timelines = before?.timelines ?? new Timelines();
    if (before) timelines.record(before.occupants, occupants, progress.receivedAt);

    const fleet = fleetMirrorOf(this.app);
    const seen = { ...moment, occupants };
    const shown = { queue: queueOf(seen, fleet), rides: ridesOf(seen, fleet) };
    const host = { ...seen, progress, timelines, shown, reportsSeen: (before?.reportsSeen ?? 0) + 1 };
    this.hosts.set(hostId, host);

    const news: HostNews = {
      hostId,
      age: Date.now() - progress.receivedAt,
      pulse: pulseOf(host),
      after: before?.heading.sequence ?? null,
      queue: diffList(before?.shown.queue ?? [], shown.queue),
      rides: diffList(before?.shown.rides ?? [], shown.rides),
    };
    this.app.events.emit("report", news, "inspect");
    return host;
  }
}

function changesOf(before: Moment, { heading, report, tracked }: Moment): Changes {
  return {
    heading,
    after: before.heading.sequence,
    report: diffReports(before.report, report),
    tracked: diffList(before.tracked, tracked),
  };
}

export const liveHostsOf = perApp((app) => new LiveHosts(app));
