import type { Seat } from "@/lib/vehicle/seats";
import type { Finding } from "@/lib/diagnosis/findings";
import type { Report } from "@/lib/protocol/report";
import type { Offsets } from "@/lib/vehicle/offsets";
import { isHandoff, type State } from "@/lib/possession/states";
import type { Obstacle } from "@/lib/space/solid";
import type { Angles } from "@/lib/space/transform";
import { length, type Vec3 } from "@/lib/space/vector";
import { attachmentOf, type Attachment, type Character, type Vehicle, accessPlanOf } from "../engine/entities";
import type { AccessPlan } from "../scenario/schema";
import { findingsOf, presentOf } from "../engine/report";
import type { Simulation } from "../engine/simulation";
import type { Moment } from "../run/playback";

export interface CharacterView {
  id: string;
  name: string;
  state: State;
  connected: boolean;
  isBot: boolean;
  position: Vec3 | null;
  attachment: Attachment | null;
  /** The way that it is walking, in degrees. Null while it is not. */
  heading: number | null;
  /** How much of its handoff is done, from 0 to 1. */
  progress: number | null;
}

export interface VehicleView extends Required<AccessPlan> {
  id: string;
  name: string;
  position: Vec3;
  angles: Angles;
  scale: Vec3;
  offsets: Offsets;
  speed: number;
  suspended: boolean;
  seats: Record<Seat, string | null>;
}

export interface WallView extends Required<Obstacle> {
  id: string;
}

/** All that can be seen. It holds no time, so it stays the same while nothing happens. */
export interface WorldView {
  characters: CharacterView[];
  vehicles: VehicleView[];
  walls: WallView[];
  findings: Finding[];
}

/** One tick of a simulation as plain data, to be drawn on another thread. */
export interface Frame extends WorldView {
  report: Report;
}

export function frameOf({ simulation, past }: Moment): Frame {
  const { characters, vehicles, obstacles } = simulation.world;
  const { report, memory } = presentOf(simulation, past);
  return {
    characters: Array.from(characters.values(), (who) => viewOfCharacter(simulation, who)),
    vehicles: Array.from(vehicles.values(), viewOfVehicle),
    walls: Array.from(obstacles.values(), ({ solid, ...wall }) => wall),
    report,
    findings: findingsOf(simulation, report, memory),
  };
}

function viewOfCharacter({ world, bots }: Simulation, who: Character): CharacterView {
  const { state, since, due } = who.possession;
  const [x, y] = who.input;
  const isWalking = who.reachedPawn && length([x, y, 0]) > 0;
  return {
    id: who.id,
    name: who.name,
    state,
    connected: who.connected,
    isBot: bots.has(who),
    position: world.positionOf(who),
    attachment: attachmentOf(who),
    heading: isWalking ? (Math.atan2(y, x) * 180) / Math.PI : null,
    progress: isHandoff(state) ? (world.tick - 1 - since) / (due - since) : null,
  };
}

function viewOfVehicle(vehicle: Vehicle): VehicleView {
  const { id, name, transform, angles, offsets, speed, suspended, seats } = vehicle;
  const { position, scale } = transform;
  return {
    id,
    name,
    position,
    angles,
    scale,
    offsets,
    speed,
    suspended,
    ...accessPlanOf(vehicle),
    seats: { ...seats },
  };
}
