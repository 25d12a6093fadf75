import { LEVELS } from "@/lib/access/levels";
import { SEATS } from "@/lib/vehicle/seats";
import type { Rules } from "@/lib/possession/switches";
import type { Angles } from "@/lib/space/transform";
import { add, type Vec3 } from "@/lib/space/vector";
import { ORDINARY_CAR } from "../builders/placement";
import type { Random } from "../engine/random";
import { SCENARIO_FORMAT } from "../scenario/limits";
import type { Action, Scenario, Step, VehiclePlan } from "../scenario/schema";
import { secondsOf } from "../scenario/time";

const CHARACTERS = ["ada", "bo", "cy"];
const VEHICLES = { car: [0, 0, 0], van: [0, 170, 0] } satisfies Record<string, Vec3>;
const WALLS = ["wall", "fence"];
const STEPS = 60;

/** A small and crowded world, in which steps meet one another often, and a few seconds of whatever may happen there. */
export function randomScenario(random: Random, rules: Rules): Scenario {
  const steps: Step[] = [];
  let tick = 0;
  while (steps.length < STEPS) {
    tick += random.pick([0, 0, 1, 2, 5, 10, 25]);
    steps.push({ at: secondsOf(tick), ...randomAction(random) });
  }
  const built = new Set(steps.flatMap((step) => (step.do === "addObstacle" ? step.id : [])));
  return {
    format: SCENARIO_FORMAT,
    title: "Random steps",
    rules,
    settings: { enterDuration: random.pick([0, 0.1, 0.4, 1]), exitDuration: random.pick([0, 0.1, 0.5]) },
    characters: Object.fromEntries(CHARACTERS.map((id, index) => [id, { position: [50 * index - 50, 85, 0] }])),
    vehicles: Object.fromEntries(Object.entries(VEHICLES).map(([id, place]) => [id, randomVehicle(random, place)])),
    // A file may not name a wall that it never has.
    steps: steps.filter((step) => step.do !== "removeObstacle" || built.has(step.id)),
    until: secondsOf(tick + 60),
  };
}

function randomVehicle(random: Random, position: Vec3): VehiclePlan {
  return {
    position,
    ...ORDINARY_CAR,
    ...(random.chance(0.3) && { exitOffset: add(somewhere(random), [0, -85, 0]) }),
    ...(random.chance(0.2) && { scale: random.pick([0.5, 1.25]) }),
    owner: "ada",
    grants: { bo: "Drive", cy: random.pick(LEVELS) },
  };
}

function randomAction(random: Random): Action {
  const who = random.pick(CHARACTERS);
  const vehicle = random.pick(Object.keys(VEHICLES));
  const id = random.pick(WALLS);
  const seat = random.pick(SEATS);
  const position = somewhere(random);
  const axis = (): number => random.pick([-1, 0, 0, 1]);
  const side = (): number => random.pick([2, 16, 60, 300]);
  // Whatever mends is more likely than whatever breaks, or the world would soon be empty.
  const weighted: [weight: number, action: Action][] = [
    [24, { do: "enter", who, vehicle, seat }],
    [12, { do: "exit", who }],
    [10, { do: "move", who, input: [axis(), axis()] }],
    [8, { do: random.pick(["cancel", "recoverPlayer", "recoverVehicle", "rescue"]), who }],
    [3, { do: random.pick(["disconnect", "destroyPawn"]), who }],
    [11, { do: random.pick(["teleport", "reconnect", "spawnPawn"]), who, position }],
    [3, { do: "placeVehicle", vehicle, position, angles: anyAngles(random) }],
    [2, { do: "suspendVehicle", vehicle }],
    [4, { do: "resumeVehicle", vehicle }],
    [0.5, { do: "destroyVehicle", vehicle }],
    [4, { do: "addObstacle", id, center: position, size: [side(), side(), side()], angles: anyAngles(random) }],
    [3, { do: "removeObstacle", id }],
    [2, { do: "grant", vehicle, who, level: random.pick(LEVELS) }],
    [1, { do: "revoke", vehicle, who }],
    [0.5, { do: "transfer", vehicle, who: random.chance(0.8) ? who : null }],
    [1, { do: "freeSeat", vehicle, seat }],
  ];
  let left = random.between(
    0,
    weighted.reduce((sum, [weight]) => sum + weight, 0),
  );
  return weighted.find(([weight]) => (left -= weight) <= 0)![1];
}

function somewhere(random: Random): Vec3 {
  return [random.below(25) * 8 - 96, random.below(25) * 8 - 12, random.pick([0, 0, 0, 0, 0, 30, 100, -40])];
}

function anyAngles(random: Random): Angles {
  return [random.pick([0, 0, 0, 20, -50]), random.below(8) * 45, random.pick([0, 0, 0, 30, 90, 180])];
}
