import type { Outputs } from "@/lib/api/contract";
import type { PostedReport } from "@/lib/protocol/report-schema";
import { takeReport } from "@/lib/protocol/take-report";
import { invalid } from "@/lib/server/core/errors";
import { FINDING_CODES } from "@/lib/diagnosis/findings";
import { advanceProgress } from "@/lib/protocol/order";
import { FROM_THE_FLEET, isRaised, trackFindings } from "@/lib/diagnosis/queue";
import type { Desk } from "./desk";
import { diagnoseReport } from "./diagnose-report";

/** Works from memory alone, so that a busy or absent database holds up no host. */
export function receiveReport(desk: Desk, hostId: string, posted: PostedReport): Outputs["host"]["report"] {
  const taken = takeReport(posted);
  if ("refused" in taken) throw invalid(taken.refused);
  const { notes } = taken;
  const { bootId, sequence, simulated, supports, acknowledgements, calls, ...report } = taken.report;
  const now = Date.now();
  const last = desk.liveHosts.get(hostId);
  const progress = advanceProgress(last?.progress, { bootId, sequence }, now);
  if (!progress) {
    const ignored = desk.troubles.ignored(hostId, last!.progress, { bootId, sequence });
    return { accepted: false, ignored, notes, commands: [], calls: [] };
  }
  desk.troubles.noted(hostId, notes);

  const log = desk.findings;
  const continues = last?.header.bootId === bootId;
  if (last && !continues) log.record(hostId, last.header, last.tracked.filter(isRaised), last.progress.receivedAt);

  const before = continues ? last.tracked : log.leftOpen(hostId, bootId);
  const { memory, ...diagnosis } = diagnoseReport(desk, { hostId, bootId, simulated }, report, before, now);
  diagnosis.findings.push(...desk.calls.findingsIn(hostId, bootId, report));
  const { tracked, raised, ended } = trackFindings(before, diagnosis, report, now);
  const unknown = new Set(diagnosis.unknowns.map(({ code }) => code));
  const blindSpots = FINDING_CODES.filter((code) => unknown.has(code) && !FROM_THE_FLEET.includes(code));
  const header = { bootId, sequence, simulated, supports, blindSpots };
  log.record(hostId, header, raised, null);
  log.record(hostId, header, ended, now);

  const diagnosed = { header, report, memory, tracked: desk.setbacks.mark(hostId, tracked) };
  const live = desk.liveHosts.accept(hostId, diagnosed, progress);
  const commands = desk.commands.exchange(hostId, live, acknowledgements);
  return { accepted: true, notes, commands, calls: desk.calls.exchange(hostId, header, calls, now) };
}
