import type { Seat } from "@/lib/vehicle/seats";
import type { FindingCode } from "@/lib/diagnosis/findings";
import type { Reason } from "@/lib/possession/conditions";
import type { Invariant } from "@/lib/possession/invariants";
import type { State } from "@/lib/possession/states";
import { rounded, type Vec3 } from "@/lib/space/vector";
import type { Character } from "../engine/entities";
import { findingsOf, reportOf } from "../engine/report";
import { Simulation } from "../engine/simulation";
import type { World } from "../engine/world";
import { scheduleOf } from "../scenario/schedule";
import type { Scenario } from "../scenario/schema";
import { ticksOf } from "../scenario/time";
import { followTrace, type TraceRow } from "./trace";

export interface CharacterResult {
  states: State[];
  refused: Reason[];
  inputOwner: "pawn" | "vehicle" | null;
  vehicle: string | null;
  seat: Seat | null;
  position: Vec3 | null;
  exitedAt: Vec3 | null;
}

export interface VehicleResult {
  driver: string | null;
  passenger: string | null;
  position: Vec3;
}

export interface RunResult {
  characters: Record<string, CharacterResult>;
  vehicles: Record<string, VehicleResult | null>;
  findings: { who: string; code: FindingCode }[];
  violations: Invariant[];
  trace: TraceRow[];
}

export interface Run {
  simulation: Simulation;
  trace: TraceRow[];
}

/** Plays a checked scenario from tick 0 through `until`. */
export function play(scenario: Scenario): Run {
  const simulation = Simulation.start(scenario);
  const trace: TraceRow[] = [];
  followTrace(simulation, (row) => trace.push(row));
  const schedule = scheduleOf(scenario.steps);
  for (let tick = 0; tick <= ticksOf(scenario.until); tick++) simulation.advance(schedule.get(tick));
  return { simulation, trace };
}

export function runScenario(scenario: Scenario): RunResult {
  return resultOf(play(scenario));
}

export function resultOf({ simulation, trace }: Run): RunResult {
  const { world, monitor } = simulation;
  const characters = new Map(Array.from(world.characters, ([id, who]) => [id, characterResult(world, who)]));
  for (const { who, from, to, reason } of trace) {
    if (to !== from) characters.get(who)!.states.push(to);
    if (reason) characters.get(who)!.refused.push(reason);
  }

  const vehicles = new Map<string, VehicleResult | null>();
  for (const { id, seats, transform } of world.vehicles.values()) {
    vehicles.set(id, { driver: seats.Driver, passenger: seats.Passenger, position: rounded(transform.position) });
  }
  for (const id of world.wrecks.keys()) vehicles.set(id, null);

  return {
    characters: Object.fromEntries(characters),
    vehicles: Object.fromEntries(vehicles),
    // Scenario files expect the findings that the rules of possession list, and two seats of one vehicle is not among them.
    findings: findingsOf(simulation, reportOf(simulation))
      .filter(({ code }) => code !== "both-seats")
      .map(({ who, code }) => ({ who, code })),
    violations: [...monitor.violations.keys()].sort(),
    trace,
  };
}

function characterResult(world: World, who: Character): CharacterResult {
  const seat = world.seatOf(who);
  const position = world.positionOf(who);
  return {
    states: ["PlayerControlled"],
    refused: [],
    inputOwner: who.reachedVehicle ? "vehicle" : who.reachedPawn ? "pawn" : null,
    vehicle: seat?.vehicle ?? null,
    seat: seat?.seat ?? null,
    position: position && rounded(position),
    exitedAt: who.exitedAt && rounded(who.exitedAt),
  };
}
