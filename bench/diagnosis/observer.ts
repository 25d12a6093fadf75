import { diagnose } from "@/lib/diagnosis/diagnose";
import type { FleetLookup } from "@/lib/diagnosis/fleet-lookup";
import { NO_PAST, remember } from "@/lib/diagnosis/memory/memory";
import { JOIN_DURATION } from "@/lib/diagnosis/memory/waits";
import { trackFindings, type TrackedFinding } from "@/lib/diagnosis/queue";
import { occupantsOf } from "@/lib/protocol/occupants";
import type { Report, ReportedCharacter } from "@/lib/protocol/report";
import { hostReportSchema } from "@/lib/protocol/report-schema";
import { takeReport } from "@/lib/protocol/take-report";
import { ORDINARY_CAR } from "@/lib/sandbox/builders/placement";
import { bodyOf, mayTake } from "@/lib/sandbox/engine/entities";
import { LONGEST_SPAWN } from "./incidents";
import type { Stage } from "./stage";

export const DETAILS = ["least", "full"] as const;
export type Detail = (typeof DETAILS)[number];

const BODY = bodyOf({ ...ORDINARY_CAR, position: [0, 0, 0] }, {});

/** What a game server sends of a stage: every optional fact, and none. */
export function reportsOf({ town, lifts }: Stage): Record<Detail, Report> {
  const { time, settings, vehicles, characters: all } = town.report();
  const onLift = (it: ReportedCharacter): ReportedCharacter =>
    lifts.has(it.id) ? { ...it, pawn: { ...it.pawn!, parent: lifts.get(it.id)! } } : it;
  const characters = all.filter(({ connected }) => connected).map(onLift);
  const durations = { ...settings!, spawnDuration: LONGEST_SPAWN, joinDuration: JOIN_DURATION };
  const least = {
    vehicles: vehicles.map(({ id, position, angles, driver, passenger }) => ({
      id,
      position,
      angles,
      driver,
      passenger,
    })),
    characters: characters.map(({ id, connected, isInVehicle, pawn }) => ({
      id,
      connected,
      isInVehicle,
      pawn: pawn && { position: pawn.position, parent: pawn.parent },
    })),
  };
  return { least: asReceived(least), full: asReceived({ time, settings: durations, vehicles, characters }) };
}

/** Parsing changes only a report with a position out of range, and would take most of the time. */
function asReceived(report: Report): Report {
  if (report.characters.every(({ pawn }) => !pawn || pawn.position[2] >= -1e6)) return report;
  const taken = takeReport(hostReportSchema.parse({ bootId: "boot", sequence: 0, ...report }));
  if ("refused" in taken) throw new Error("A report was refused.");
  return taken.report;
}

/** Follows one host's reports, as the desk does. The fleet has every vehicle, with a published layout. */
export class Observer {
  tracked: TrackedFinding[] = [];
  private past = NO_PAST;
  private receivedAt = 0;
  private readonly fleet: FleetLookup;

  constructor({ world: { vehicles } }: Stage) {
    this.fleet = {
      mayEnter: (who, vehicle, seat) => mayTake(who, vehicles.get(vehicle)!, seat),
      offsetsOf: (id) => vehicles.get(id)?.offsets,
      bodyOf: () => BODY,
      hasVehicle: (id) => vehicles.has(id),
    };
  }

  /** Returns the findings that it raises. `at` is in seconds. */
  receive(report: Report, at: number, other: Observer): TrackedFinding[] {
    const occupants = occupantsOf(report);
    const memory = remember(this.past, { report, occupants }, at - this.receivedAt, this.fleet);
    this.past = { report, occupants, memory };
    this.receivedAt = at;
    const isInUseElsewhere = (id: string): boolean =>
      other.past.report.characters.some(({ pawn }) => pawn?.parent === id);
    const diagnosis = diagnose(report, this.fleet, { memory, occupants, isInUseElsewhere });
    const { tracked, raised } = trackFindings(this.tracked, diagnosis, report, at * 1000);
    this.tracked = tracked;
    return raised;
  }
}
