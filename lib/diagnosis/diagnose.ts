import { seatOffset, type Seat } from "@/lib/vehicle/seats";
import type { Offsets } from "@/lib/vehicle/offsets";
import { pointToWorld, transformOf } from "@/lib/space/transform";
import { distance, type Vec3 } from "@/lib/space/vector";
import type { Diagnosis, Finding, FindingCode } from "./findings";
import { attachedSeat, occupantsOf, type Occupant } from "@/lib/protocol/occupants";
import type { Report, ReportedSettings, ReportedVehicle } from "@/lib/protocol/report";

export const OFF_SEAT_DISTANCE = 8;
const DEFAULT_SETTINGS: ReportedSettings = { enterDuration: 1, exitDuration: 0.5 };

/** What a report does not carry. `undefined` is the answer for an id that the fleet does not know. */
export interface FleetLookup {
  mayEnter(who: string, vehicle: string, seat: Seat): boolean | undefined;
  /** Asked only about vehicles whose offsets the report leaves out. */
  offsetsOf?(vehicle: string): Offsets | undefined;
}

type CheckResult = Partial<Pick<Finding, "vehicle" | "seat" | "cause">> | "healthy" | "cannot-tell";
type Check = (occupant: Occupant, report: Report, fleet: FleetLookup) => CheckResult;

export function pointOn(vehicle: ReportedVehicle, offset: Vec3): Vec3 {
  return pointToWorld(transformOf(vehicle.position, vehicle.angles, vehicle.scale), offset);
}

export function seatPoint(vehicle: ReportedVehicle, offsets: Offsets, seat: Seat): Vec3 {
  return pointOn(vehicle, seatOffset(offsets, seat));
}

const CHECKS = {
  "ghost-occupant"({ character: { pawn, connected }, seats }) {
    const abandoned = seats.find(({ vehicle }) => vehicle !== pawn?.parent);
    if (!abandoned) return "healthy";
    if (pawn) return { ...abandoned, cause: "elsewhere" };
    return { ...abandoned, cause: connected ? "no-pawn" : "disconnected" };
  },

  "unlisted-occupant"(occupant) {
    if (!occupant.character.pawn?.parent || attachedSeat(occupant)) return "healthy";
    return { cause: occupant.parent ? null : "no-vehicle" };
  },

  "off-seat"(occupant, _report, fleet) {
    const { parent, character } = occupant;
    const held = attachedSeat(occupant);
    if (!held || !parent || !character.pawn) return "healthy";
    const offsets = parent.offsets ?? fleet.offsetsOf?.(parent.id);
    if (!offsets) return "cannot-tell";
    const away = distance(character.pawn.position, seatPoint(parent, offsets, held.seat));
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

  unavailable({ character: { connected, state, pawn }, parent }) {
    if (!connected) return "healthy";
    if (state === undefined) return "cannot-tell";
    if (state !== "Unavailable") return "healthy";
    if (!pawn) return { cause: "no-pawn" };
    return { cause: pawn.parent && (!parent || parent.suspended) ? "no-vehicle" : null };
  },

  "unsafe-position"({ character: { pawn, footing } }) {
    if (!pawn || pawn.parent) return "healthy";
    if (footing === undefined) return "cannot-tell";
    return footing === "clear" ? "healthy" : { cause: footing };
  },

  "flag-mismatch"({ character: { pawn, isInVehicle } }) {
    if (isInVehicle === Boolean(pawn?.parent)) return "healthy";
    return { cause: isInVehicle ? "flag-set" : "flag-clear" };
  },

  "double-authority"({ character: { input, pawn } }) {
    if (input === undefined) return pawn ? "cannot-tell" : "healthy";
    return input.pawn && input.vehicle ? {} : "healthy";
  },

  "access-lapsed"(occupant, _report, fleet) {
    const held = attachedSeat(occupant);
    if (!held) return "healthy";
    const allowed = fleet.mayEnter(occupant.character.id, held.vehicle, held.seat);
    if (allowed === undefined) return "cannot-tell";
    return allowed ? "healthy" : {};
  },
} satisfies Partial<Record<FindingCode, Check>>;

const CODES_BY_NAME = (Object.keys(CHECKS) as (keyof typeof CHECKS)[]).sort();

/** All that is wrong in a report, and all that it is too poor to rule out. */
export function diagnose(report: Report, fleet: FleetLookup): Diagnosis {
  const diagnosis: Diagnosis = { findings: [], unknowns: [] };
  const occupants = occupantsOf(report);
  for (const who of [...occupants.keys()].sort()) {
    const occupant = occupants.get(who)!;
    for (const code of CODES_BY_NAME) {
      const check: Check = CHECKS[code];
      const result = check(occupant, report, fleet);
      if (result === "healthy") continue;
      if (result === "cannot-tell") {
        diagnosis.unknowns.push({ who, code });
        continue;
      }
      const vehicle = occupant.character.pawn?.parent ?? null;
      const seat = attachedSeat(occupant)?.seat ?? null;
      diagnosis.findings.push({ who, code, vehicle, seat, cause: null, ...result });
    }
  }
  return diagnosis;
}
