import { seatOffset, type Seat } from "@/lib/vehicle/seats";
import type { Offsets } from "@/lib/vehicle/offsets";
import { pointToWorld, transformOf } from "@/lib/space/transform";
import { distance, type Vec3 } from "@/lib/space/vector";
import type { Diagnosis, Finding, FindingCode, Unknown } from "./findings";
import type { FleetLookup } from "./fleet-lookup";
import { inferredFindings, type Memory } from "./memory/memory";
import type { Snapshot } from "./memory/step";
import { isIncapacitated, prematureFindings } from "./memory/waits";
import { abandonedSeats, attachedSeat, occupantsOf, parentVehicleOf, type Occupant } from "@/lib/protocol/occupants";
import type { Report, ReportedSettings, ReportedVehicle } from "@/lib/protocol/report";

export const OFF_SEAT_DISTANCE = 8;
const DEFAULT_SETTINGS: ReportedSettings = { enterDuration: 1, exitDuration: 0.5 };

type CheckResult = Partial<Pick<Finding, "vehicle" | "seat" | "cause">> | "healthy" | "cannot-tell";
type Check = (occupant: Occupant, report: Report, fleet: FleetLookup, context: Context) => CheckResult;

export function pointOn(vehicle: ReportedVehicle, offset: Vec3): Vec3 {
  return pointToWorld(transformOf(vehicle.position, vehicle.angles, vehicle.scale), offset);
}

export function seatPoint(vehicle: ReportedVehicle, offsets: Offsets, seat: Seat): Vec3 {
  return pointOn(vehicle, seatOffset(offsets, seat));
}

/** The fleet can know a parent for a vehicle where the report alone would take it for a lift. */
function vehicleAttachedTo(occupant: Occupant, fleet: FleetLookup): string | null {
  const parent = occupant.character.pawn?.parent;
  return parent && (parentVehicleOf(occupant) || fleet.hasVehicle?.(parent)) ? parent : null;
}

/** The game as shipped refuses no exit, so a vehicle that traps people shows only by where it puts them. */
function vehicleJustLeft({ character }: Occupant, { memory }: Context): string | null {
  return memory?.exits.find(({ who }) => who === character.id)?.vehicle ?? null;
}

function holdsBothSeats({ character: { id }, parent }: Occupant): boolean {
  return parent?.driver === id && parent.passenger === id;
}

/** Of two seats it is the nearer, unless the report says which. */
function seatSatIn(occupant: Occupant, fleet: FleetLookup): Seat | null {
  const { character, parent } = occupant;
  if (!parent || !holdsBothSeats(occupant) || character.pawn!.seat) return attachedSeat(occupant)?.seat ?? null;
  const offsets = parent.offsets ?? fleet.offsetsOf?.(parent.id);
  if (!offsets) return null;
  const away = (seat: Seat): number => distance(character.pawn!.position, seatPoint(parent, offsets, seat));
  return away("Passenger") < away("Driver") ? "Passenger" : "Driver";
}

const CHECKS = {
  "impossible-position"(occupant, _report, _fleet, context) {
    const { parent, character } = occupant;
    if (parent?.impossible) return { cause: "in-vehicle" };
    return character.pawn?.impossible ? { vehicle: parent?.id ?? vehicleJustLeft(occupant, context) } : "healthy";
  },

  "both-seats"(occupant, _report, fleet) {
    if (!holdsBothSeats(occupant)) return "healthy";
    const own = seatSatIn(occupant, fleet);
    return { seat: own && (own === "Driver" ? "Passenger" : "Driver") };
  },

  "incapacitated-occupant"(occupant) {
    const { condition } = occupant.character;
    if (condition === "conscious" || !attachedSeat(occupant)) return "healthy";
    return condition === undefined ? "cannot-tell" : { cause: condition };
  },

  // Vehicles that a map brings along have the same ids on every host that runs it, and are not in the fleet.
  "duplicate-vehicle"({ parent }, _report, fleet, { isInUseElsewhere }) {
    return parent && isInUseElsewhere?.(parent.id) && fleet.hasVehicle?.(parent.id) ? {} : "healthy";
  },

  "ghost-occupant"(occupant) {
    const { pawn, connected } = occupant.character;
    const [abandoned] = abandonedSeats(occupant);
    if (!abandoned) return "healthy";
    if (pawn) return { ...abandoned, cause: "elsewhere" };
    return { ...abandoned, cause: connected ? "no-pawn" : "disconnected" };
  },

  "unlisted-occupant"(occupant, _report, fleet) {
    if (!vehicleAttachedTo(occupant, fleet) || attachedSeat(occupant)) return "healthy";
    return { cause: occupant.parent ? null : "no-vehicle" };
  },

  "off-seat"(occupant, _report, fleet) {
    const { parent, character } = occupant;
    const held = attachedSeat(occupant);
    if (!held || !parent || !character.pawn || parent.impossible || character.pawn.impossible) return "healthy";
    const offsets = parent.offsets ?? fleet.offsetsOf?.(parent.id);
    if (!offsets) return "cannot-tell";
    const away = distance(character.pawn.position, seatPoint(parent, offsets, seatSatIn(occupant, fleet)!));
    return away > OFF_SEAT_DISTANCE ? {} : "healthy";
  },

  "exit-blocked"(occupant) {
    const { exitRefusal, state } = occupant.character;
    if (!attachedSeat(occupant) || state === "Unavailable") return "healthy";
    if (exitRefusal === undefined) return "cannot-tell";
    return exitRefusal ? { cause: exitRefusal.reason } : "healthy";
  },

  "stuck-in-handoff"({ character: { state, stateSince, pawn } }, { time, settings = DEFAULT_SETTINGS }) {
    if (state === undefined) return pawn ? "cannot-tell" : "healthy";
    if (state !== "Entering" && state !== "Exiting") return "healthy";
    if (time === undefined || stateSince === undefined) return "cannot-tell";
    const duration = state === "Entering" ? settings.enterDuration : settings.exitDuration;
    const waited = time - stateSince;
    return waited > 3 * duration && waited >= 2 ? { cause: state === "Entering" ? "entering" : "exiting" } : "healthy";
  },

  unavailable(occupant) {
    const { character, parent } = occupant;
    const { connected, state, pawn } = character;
    // The dead are meant to control nothing.
    if (!connected || (!pawn && isIncapacitated(occupant))) return "healthy";
    if (state === undefined) return "cannot-tell";
    if (state !== "Unavailable") return "healthy";
    if (!pawn) return { cause: "no-pawn" };
    return { cause: pawn.parent && (!parent || parent.suspended) ? "no-vehicle" : null };
  },

  "unsafe-position"(occupant, _report, fleet, context) {
    const { pawn, footing } = occupant.character;
    if (!pawn || vehicleAttachedTo(occupant, fleet)) return "healthy";
    if (footing === undefined) return "cannot-tell";
    return footing === "clear" ? "healthy" : { cause: footing, vehicle: vehicleJustLeft(occupant, context) };
  },

  "flag-mismatch"(occupant, _report, fleet) {
    const { isInVehicle } = occupant.character;
    if (isInVehicle === Boolean(vehicleAttachedTo(occupant, fleet))) return "healthy";
    return { cause: isInVehicle ? "flag-set" : "flag-clear" };
  },

  "double-authority"({ character: { input, pawn } }) {
    if (input === undefined) return pawn ? "cannot-tell" : "healthy";
    return input.pawn && input.vehicle ? {} : "healthy";
  },

  "access-lapsed"(occupant, _report, fleet) {
    const held = attachedSeat(occupant);
    if (!held) return "healthy";
    const seat = seatSatIn(occupant, fleet);
    const allowed = seat ? fleet.mayEnter(occupant.character.id, held.vehicle, seat) : undefined;
    if (allowed === undefined) return "cannot-tell";
    return allowed ? "healthy" : {};
  },
} satisfies Partial<Record<FindingCode, Check>>;

const CODES_BY_NAME = (Object.keys(CHECKS) as (keyof typeof CHECKS)[]).sort();

/** What is known beside the report. Without it, nothing is inferred. */
export interface Context {
  /** It ends in this report. */
  memory?: Memory;
  /** The report's, where the caller has them already. */
  occupants?: Map<string, Occupant>;
  /** Whether someone sits in this vehicle on another host. */
  isInUseElsewhere?(vehicle: string): boolean;
}

/** All that is wrong in a report, and all that it is too poor to rule out. */
export function diagnose(report: Report, fleet: FleetLookup, context: Context = {}): Diagnosis {
  const { memory, occupants = occupantsOf(report) } = context;
  const findings: Finding[] = [];
  const unknowns: Unknown[] = [];
  for (const [who, occupant] of occupants) {
    for (const code of CODES_BY_NAME) {
      const check: Check = CHECKS[code];
      const result = check(occupant, report, fleet, context);
      if (result === "healthy") continue;
      if (result === "cannot-tell") {
        unknowns.push({ who, code });
        continue;
      }
      const seat = seatSatIn(occupant, fleet);
      findings.push({ who, code, vehicle: vehicleAttachedTo(occupant, fleet), seat, cause: null, ...result });
    }
  }
  return { findings: (memory ? withMemory(findings, memory, { report, occupants }) : findings).sort(byName), unknowns };
}

function withMemory(findings: Finding[], memory: Memory, now: Snapshot): Finding[] {
  const premature = prematureFindings(memory.waits, now.report.settings, memory.clock);
  const due = findings.filter(({ who, code }) => !premature.some((it) => it.who === who && it.code === code));
  return [...due, ...inferredFindings(memory, now)];
}

function byName(a: Finding, b: Finding): number {
  if (a.who !== b.who) return a.who < b.who ? -1 : 1;
  return a.code < b.code ? -1 : 1;
}

/** A character has one finding for all their ghosts. This gives one for each seat, so that each can be freed. */
export function oneForEachGhost<Item extends Finding>(findings: Item[], occupant: Occupant | undefined): Item[] {
  const seats = occupant ? abandonedSeats(occupant) : [];
  return findings.flatMap((finding) =>
    finding.code === "ghost-occupant" && seats.length > 1 ? seats.map((held) => ({ ...finding, ...held })) : [finding],
  );
}
