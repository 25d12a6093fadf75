import { diagnose } from "@/lib/diagnosis/diagnose";
import type { Diagnosis } from "@/lib/diagnosis/findings";
import { NO_PAST, remember, resumeMemory, type Memory } from "@/lib/diagnosis/memory/memory";
import type { Snapshot } from "@/lib/diagnosis/memory/step";
import { isPresent, type TrackedFinding } from "@/lib/diagnosis/queue";
import { occupantsOf } from "@/lib/protocol/occupants";
import { isStale } from "@/lib/protocol/order";
import type { Report } from "@/lib/protocol/report";
import type { Desk } from "./desk";
import type { LiveHost, ReportHeader } from "./live-host";

type Sender = Pick<ReportHeader, "bootId" | "simulated"> & { hostId: string };

/** A report's findings, in the light of the host's earlier reports and of what the other hosts say. */
export function diagnoseReport(
  desk: Desk,
  sender: Sender,
  report: Report,
  before: TrackedFinding[],
  now: number,
): Diagnosis & { memory: Memory } {
  const snapshot = { report, occupants: occupantsOf(report) };
  const memory = memoryAfter(desk, sender, snapshot, before, now);
  const others = otherHosts(desk, sender, now);
  const isInUseElsewhere = (vehicle: string): boolean => others.some(([, { inUse }]) => inUse.has(vehicle));
  return { ...diagnose(report, desk.fleet, { memory, occupants: snapshot.occupants, isInUseElsewhere }), memory };
}

function memoryAfter(
  { liveHosts, fleet }: Desk,
  sender: Sender,
  snapshot: Snapshot,
  before: TrackedFinding[],
  now: number,
): Memory {
  const last = liveHosts.get(sender.hostId);
  if (!last) return resumeMemory(snapshot, before.filter(isPresent), fleet);
  if (last.header.bootId !== sender.bootId) return remember(NO_PAST, snapshot, 0, fleet);
  return remember(last, snapshot, (now - last.progress.receivedAt) / 1000, fleet);
}

/** Those whose vehicles count against this one's. A simulated host borrows the fleet's vehicles, and takes them from nobody. */
function otherHosts(desk: Desk, sender: Sender, now: number): [hostId: string, LiveHost][] {
  return desk.liveHosts
    .all()
    .filter(([id, { header }]) => id !== sender.hostId && header.simulated === sender.simulated)
    .filter(([, { progress }]) => !isStale(progress.receivedAt, now));
}
