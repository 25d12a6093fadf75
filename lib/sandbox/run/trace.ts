import { AUTHORITY, type ArrowName } from "@/lib/possession/arrows";
import type { Reason } from "@/lib/possession/conditions";
import { testedConditions, type Decision, type TestedCondition } from "@/lib/possession/decision";
import type { Invariant } from "@/lib/possession/invariants";
import { routesToPawn, routesToVehicle } from "@/lib/possession/routing";
import type { SeatClaim, State } from "@/lib/possession/states";
import type { Character } from "../engine/entities";
import type { Simulation } from "../engine/simulation";
import { secondsOf } from "../scenario/time";
import { explain, explainFreedSeat } from "./explain";

export interface TraceRow {
  at: number;
  who: string;
  from: State;
  event: ArrowName | "seat freed";
  conditions: TestedCondition[];
  authority: typeof AUTHORITY;
  movement: string;
  to: State;
  reason: Reason | null;
  invariant: Invariant;
  explanation: string;
}

/** Gives `add` a row for each decision that the simulation makes from now on. */
export function followTrace(simulation: Simulation, add: (row: TraceRow) => void): void {
  simulation.onDecision = (decision) => add(decisionRow(simulation, decision));
  simulation.onSeatFreed = (who, seat) => add(freedSeatRow(simulation, who, seat));
}

function freedSeatRow({ world }: Simulation, who: Character, seat: SeatClaim): TraceRow {
  const { state } = who.possession;
  return {
    at: secondsOf(world.tick),
    who: who.id,
    from: state,
    event: "seat freed",
    conditions: [],
    authority: AUTHORITY,
    movement: "unchanged",
    to: state,
    reason: null,
    invariant: "seat-matches-pawn",
    explanation: explainFreedSeat(world, who, seat),
  };
}

function decisionRow(simulation: Simulation, decision: Decision<Character>): TraceRow {
  const { who, arrow, from, to, reason } = decision;
  return {
    at: secondsOf(simulation.world.tick),
    who: who.id,
    from,
    event: arrow.name,
    conditions: testedConditions(decision),
    authority: AUTHORITY,
    movement: movementAfter(simulation, decision),
    to,
    reason,
    invariant: arrow.protects,
    explanation: explain(simulation.world, decision),
  };
}

/** The arrow's own rule, unless it was refused or a switch overrides it. */
function movementAfter({ switches }: Simulation, { arrow, from, to, reason }: Decision<Character>): string {
  if (from === to) return "unchanged";
  const [toPawn, toVehicle] = [routesToPawn(to, switches), routesToVehicle(to)];
  if (toPawn && to !== "PlayerControlled") return toVehicle ? "to the vehicle and the pawn" : "still to the pawn";
  return reason ? `back to the ${toPawn ? "pawn" : "vehicle"}` : arrow.movement;
}
