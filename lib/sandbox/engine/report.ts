import { diagnose } from "@/lib/diagnosis/diagnose";
import type { Finding } from "@/lib/diagnosis/findings";
import type { FleetLookup } from "@/lib/diagnosis/fleet-lookup";
import { remember, type Memory, type Past } from "@/lib/diagnosis/memory/memory";
import { occupantsOf } from "@/lib/protocol/occupants";
import type { Footing, Report, ReportedCharacter, ReportedVehicle } from "@/lib/protocol/report";
import { hullObstruction } from "@/lib/space/destination";
import { TOUCH } from "@/lib/space/player";
import type { Hull } from "@/lib/space/solid";
import { secondsOf } from "../scenario/time";
import { attachmentOf, mayTake, type Character, type Vehicle } from "./entities";
import type { Simulation } from "./simulation";
import type { World } from "./world";

/** The same report that a game server sends, as of the latest tick. */
export function reportOf({ world, settings: { enterDuration, exitDuration } }: Simulation): Report {
  return {
    time: secondsOf(Math.max(0, world.tick - 1)),
    settings: { enterDuration, exitDuration },
    vehicles: Array.from(world.vehicles.values(), reportVehicle),
    characters: Array.from(world.characters.values(), (who) => reportCharacter(world, who)),
  };
}

/** The present, with the memory that leads to it. */
export function presentOf(simulation: Simulation, past: Past): Past {
  const report = reportOf(simulation);
  const snapshot = { report, occupants: occupantsOf(report) };
  return { ...snapshot, memory: remember(past, snapshot, 0, fleetOf(simulation)) };
}

export function findingsOf(simulation: Simulation, report: Report, memory?: Memory): Finding[] {
  return diagnose(report, fleetOf(simulation), { memory }).findings;
}

function fleetOf({ world }: Simulation): FleetLookup {
  return { mayEnter: (who, vehicle, seat) => mayTake(who, world.vehicles.get(vehicle)!, seat) };
}

function reportVehicle({ id, transform, angles, seats, suspended, offsets }: Vehicle): ReportedVehicle {
  const { position, scale } = transform;
  return { id, position, angles, scale, driver: seats.Driver, passenger: seats.Passenger, suspended, offsets };
}

function reportCharacter(world: World, who: Character): ReportedCharacter {
  const { state, since, exitRefusal } = who.possession;
  const attachment = attachmentOf(who);
  const position = world.positionOf(who);
  return {
    id: who.id,
    name: who.name,
    connected: who.connected,
    pawn: position && { position, parent: attachment?.vehicle ?? null, ...(attachment && { seat: attachment.seat }) },
    isInVehicle: who.presentation.isInVehicle,
    state,
    stateSince: secondsOf(since),
    condition: who.condition,
    input: { pawn: who.reachedPawn, vehicle: who.reachedVehicle },
    exitRefusal: attachment && exitRefusal && { reason: exitRefusal.reason, at: secondsOf(exitRefusal.tick) },
    ...(who.pawn?.place.kind === "pawn" && { footing: footingOf(world, who.pawn.place) }),
  };
}

function footingOf({ scene }: World, { id, position }: Hull): Footing {
  if (position[2] < -TOUCH) return "below-ground";
  return hullObstruction(scene, position, id) ? "overlapping" : "clear";
}
