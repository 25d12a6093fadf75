import type { QueueItem, VehicleSeats } from "@/lib/api/contract/desk";
import type { FindingCode } from "@/lib/diagnosis/findings";
import type { Memory } from "@/lib/diagnosis/memory/memory";
import type { Occupant } from "@/lib/protocol/occupants";
import type { Progress, Stamp } from "@/lib/protocol/order";
import type { TrackedFinding } from "@/lib/diagnosis/queue";
import type { ReportHistory } from "@/lib/diagnosis/recording/report-history";
import type { Report } from "@/lib/protocol/report";
import type { Timelines } from "./timelines";

export interface ReportHeader extends Stamp {
  simulated: boolean;
  supports: string[];
  blindSpots: FindingCode[];
}

/** A report, with its findings. Only the instance that receives a report diagnoses it. */
export interface DiagnosedReport {
  header: ReportHeader;
  report: Report;
  tracked: TrackedFinding[];
  memory: Memory;
}

/** What an instance holds in memory about a host that reports. */
export interface LiveHost extends DiagnosedReport {
  progress: Progress;
  occupants: Map<string, Occupant>;
  /** The vehicles that a pawn is attached to. */
  inUse: Set<string>;
  timelines: Timelines;
  /** Recordings are cut from it. It outlasts a restart of the host. */
  history: ReportHistory;
  /** What this instance's open pages were last told. */
  shown: { queue: QueueItem[]; rides: VehicleSeats[] };
  reportsSeen: number;
}
