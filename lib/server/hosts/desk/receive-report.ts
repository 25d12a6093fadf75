import type { Outputs } from "@/lib/api/contract";
import type { HostReport } from "@/lib/api/contract/host";
import { diagnose } from "@/lib/diagnosis/diagnose";
import { FINDING_CODES } from "@/lib/diagnosis/findings";
import { advanceProgress } from "@/lib/diagnosis/order";
import { FROM_THE_FLEET, isRaised, trackFindings } from "@/lib/diagnosis/queue";
import type { App } from "@/lib/server/app";
import { findingLogOf } from "./finding-log";
import { fleetMirrorOf } from "./fleet-mirror";
import { liveHostsOf, type LiveHost } from "./live-hosts";
import { openCommandsOf } from "./open-commands";

/** Time enough to fall through the map. */
const JUST_LEFT_MS = 3000;

function vehicleJustLeft({ occupants, timelines }: LiveHost, who: string, now: number): string | null {
  const exit = timelines.of(who).findLast((entry) => entry.kind === "detached" && now - entry.at <= JUST_LEFT_MS);
  return occupants.get(who)?.character.pawn?.parent ?? (exit?.kind === "detached" ? exit.vehicle : null);
}

/** Works from memory alone, so that a busy or absent database holds up no host. */
export function receiveReport(app: App, hostId: string, message: HostReport): Outputs["host"]["report"] {
  const { bootId, sequence, simulated, supports, acknowledgements, ...report } = message;
  const now = Date.now();
  const last = liveHostsOf(app).get(hostId);
  const progress = advanceProgress(last?.progress, { bootId, sequence }, now);
  if (!progress) return { accepted: false, commands: [] };

  const log = findingLogOf(app);
  const continues = last?.heading.bootId === bootId;
  if (last && !continues) log.record(hostId, last.heading, last.tracked.filter(isRaised), last.progress.receivedAt);

  const diagnosis = diagnose(report, fleetMirrorOf(app));
  // The game as shipped refuses no exit, so a vehicle that traps people shows only by where it puts them.
  for (const finding of diagnosis.findings)
    if (continues && finding.code === "unsafe-position") finding.vehicle = vehicleJustLeft(last, finding.who, now);
  const before = continues ? last.tracked : log.leftOpen(hostId, bootId);
  const { tracked, raised, ended } = trackFindings(before, diagnosis, report, now);
  const unknown = new Set(diagnosis.unknowns.map(({ code }) => code));
  const blindSpots = FINDING_CODES.filter((code) => unknown.has(code) && !FROM_THE_FLEET.includes(code));
  const heading = { bootId, sequence, simulated, supports, blindSpots };
  log.record(hostId, heading, raised, null);
  log.record(hostId, heading, ended, now);

  const live = liveHostsOf(app).accept(hostId, { heading, report, tracked }, progress);
  return { accepted: true, commands: openCommandsOf(app).exchange(hostId, live, acknowledgements) };
}
