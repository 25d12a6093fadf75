import { expect, test } from "vitest";
import { PLAYER } from "@/lib/space/player";
import { play } from "../run/run";
import type { Step } from "../scenario/schema";
import { ADA_GETS_IN, scenarioOf } from "../testing";

const FULL_THROTTLE: Step = { at: 1.5, do: "move", who: "ada", input: [1, 0] };
const obstacles = { wall: { center: [100, 0, 50], size: [4, 400, 100] } } as const;

function carAt(until: number, ...steps: Step[]) {
  const { simulation } = play(scenarioOf([ADA_GETS_IN, FULL_THROTTLE, ...steps], { obstacles, until }));
  return simulation.world.vehicles.get("car")!.transform.position[0];
}

test("a car held against a wall stays there", () => {
  expect(carAt(5)).toBeCloseTo(8, 0);
});

test.each<[string, Step, (x: number) => boolean]>([
  ["the wall goes", { at: 5, do: "removeObstacle", id: "wall" }, (x) => x > 100],
  [
    "the wall is moved",
    { at: 5, do: "addObstacle", id: "wall", center: [900, 0, 50], size: [4, 4, 9] },
    (x) => x > 100,
  ],
  ["it is put past the wall", { at: 5, do: "placeVehicle", vehicle: "car", position: [300, 0, 0] }, (x) => x > 400],
  ["its driver reverses", { at: 5, do: "move", who: "ada", input: [-1, 0] }, (x) => x < -50],
])("it drives off once %s", (_, step, hasLeft) => {
  expect(carAt(6, step)).toSatisfy(hasLeft);
});

test.each([
  [PLAYER.stepHeight, true],
  [PLAYER.stepHeight + 1, false],
])("a pawn steps onto a kerb %d inches high: %s", (height, stepsUp) => {
  const kerb = { center: [0, 1120, height / 2], size: [400, 2000, height] } as const;
  const walk: Step = { at: 0, do: "move", who: "ada", input: [0, 1] };
  const { world } = play(scenarioOf([walk], { obstacles: { kerb }, until: 2 })).simulation;
  const [, y, z] = world.positionOf(world.characters.get("ada")!)!;
  expect([y > 120, z]).toEqual([stepsUp, stepsUp ? height : 0]);
});
