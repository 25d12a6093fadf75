import { expect, test } from "vitest";
import { SEATS } from "@/lib/vehicle/seats";
import { isHandoff } from "@/lib/possession/states";
import type { Rules } from "@/lib/possession/switches";
import { ORDINARY_CAR } from "../builders/placement";
import type { Action } from "../scenario/schema";
import { scenarioOf } from "../testing";
import { Simulation } from "./simulation";

const vehicle = "car";
const DOORS = { ada: [50, 64, 0], bo: [50, -64, 0] } as const;
const IN_THE_WALL = ORDINARY_CAR.exitOffset;

/** Every kind of step but `move`, with arguments that make each condition both hold and fail. */
const STEPS: Action[] = [
  ...(["ada", "bo"] as const).flatMap((who): Action[] => [
    ...SEATS.map((seat): Action => ({ do: "enter", who, vehicle, seat })),
    ...(["exit", "cancel", "recoverPlayer", "recoverVehicle", "rescue"] as const).map((name) => ({ do: name, who })),
    { do: "disconnect", who },
    { do: "destroyPawn", who },
    { do: "teleport", who, position: IN_THE_WALL },
    { do: "reconnect", who, position: DOORS[who] },
    { do: "spawnPawn", who, position: IN_THE_WALL },
  ]),
  { do: "placeVehicle", vehicle, position: [0, 0, 0] },
  { do: "placeVehicle", vehicle, position: [-200, 0, 0] },
  { do: "destroyVehicle", vehicle },
  { do: "suspendVehicle", vehicle },
  { do: "resumeVehicle", vehicle },
  { do: "addObstacle", id: "wall", center: [0, 64, 50], size: [4, 4, 100] },
  { do: "removeObstacle", id: "wall" },
  { do: "grant", vehicle, who: "bo", level: "Drive" },
  { do: "revoke", vehicle, who: "bo" },
  { do: "transfer", vehicle, who: null },
];

/** Handoffs last one tick, and seats are on the floor so that nobody has far to fall. */
function smallWorld(rules: Rules) {
  const car = { ...ORDINARY_CAR, driverSeatOffset: [10, 16, 0], passengerSeatOffset: [10, -16, 0] } as const;
  return Simulation.start(
    scenarioOf([], {
      rules,
      settings: { enterDuration: 0.02, exitDuration: 0.02, spawn: [0, -110, 0] },
      characters: { ada: { position: DOORS.ada }, bo: { position: DOORS.bo } },
      vehicles: { car: { position: [0, 0, 0], ...car, owner: "ada" } },
    }),
  );
}

/** All that can bear on what happens next. */
function keyOf({ world, coordinator }: Simulation) {
  let key = `${world.obstacles.size} ${coordinator.handoffs.map(({ id }) => id)}`;
  for (const { transform, suspended, owner, grants, seats } of world.vehicles.values()) {
    key += `|${transform.position[0]} ${suspended} ${owner} ${grants.size} ${seats.Driver} ${seats.Passenger}`;
  }
  for (const { connected, pawn, possession } of world.characters.values()) {
    const { state, claim, due } = possession;
    const place =
      pawn && (pawn.place.kind === "pawn" ? pawn.place.position : `${pawn.place.seat} ${pawn.place.offset}`);
    key += `|${connected} ${state} ${place} ${pawn?.fallSpeed}`;
    if (isHandoff(state)) key += ` ${claim!.seat} ${due - world.tick}`;
  }
  return key;
}

/** Any number of steps may come in one tick, so the end of a tick is one more move beside them. */
function search(rules: Rules) {
  const start = smallWorld(rules);
  const seen = new Set([keyOf(start)]);
  const outcomes = new Set<string>();
  const stack = [start];
  for (let from = stack.pop(); from; from = stack.pop()) {
    const fromKey = keyOf(from);
    let unchanged: Simulation | null = null;
    for (const step of [null, ...STEPS]) {
      // Most steps are refused or do nothing, and then the same copy serves for the next.
      const next: Simulation = unchanged ?? from.fork();
      next.onDecision = ({ arrow, reason }) => outcomes.add(reason ?? arrow.name);
      if (step) next.apply(step);
      else next.advance();

      const [broken] = next.monitor.violations.keys();
      if (broken) return { states: seen.size, outcomes, problem: `${broken} breaks after ${fromKey}` };
      const rescued = step?.do === "rescue" ? next.world.characters.get(step.who)! : null;
      if (
        rescued?.connected &&
        (rescued.possession.state !== "PlayerControlled" || !next.world.hasGroundAndRoom(rescued))
      ) {
        return { states: seen.size, outcomes, problem: `${rescued.id} cannot be rescued from ${fromKey}` };
      }
      const key = keyOf(next);
      unchanged = key === fromKey ? next : null;
      if (unchanged || seen.has(key)) continue;
      seen.add(key);
      stack.push(next);
    }
  }
  return { states: seen.size, outcomes, problem: null };
}

test("under hardened rules no state of a small world breaks an invariant, and a rescue works from every one", () => {
  const { states, outcomes, problem } = search("hardened");
  console.log(`The exhaustive search reached ${states.toLocaleString("en")} states.`);
  expect(problem).toBeNull();
  expect([...outcomes].sort()).toEqual([
    ...["blocked", "busy", "cancelled", "context lost", "enter request", "entry commit", "exit commit", "exit request"],
    ...["no-access", "no-vehicle", "not-seated", "not-verified", "out-of-range", "recover player", "recover vehicle"],
    ...["seat-taken", "unavailable"],
  ]);
}, 600_000);

test("the same search finds the ghost that one switch lets in", () => {
  expect(search({ keepsSeatOnDisconnect: true }).problem).toContain("seat-matches-pawn breaks");
});
