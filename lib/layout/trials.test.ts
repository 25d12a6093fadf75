import { expect, test } from "vitest";
import type { Body } from "@/lib/space/body";
import { add, type Vec3 } from "@/lib/space/vector";
import { EXIT_CELL, exitMap } from "./exit-map";
import { CAR, LAYOUT } from "./testing";
import { runTrial, runTrials } from "./trials";

function refusals(exitOffset: Vec3) {
  const failed = runTrials(CAR, { ...LAYOUT, exitOffset }).filter(({ verdict }) => verdict === "fail");
  return Object.fromEntries(failed.map(({ id, seats }) => [id, seats.Driver]));
}

test("an exit on the left fails where the left is shut, and one on the right where the right is", () => {
  const both = { "upside-down": "no-ground" };
  expect(refusals([0, 56, -1])).toEqual({
    ...both,
    "leaning-left": "blocked",
    "on-left-side": "no-ground",
    "on-right-side": "no-ground",
    "wall-left": "blocked",
  });
  expect(refusals([0, -56, -1])).toEqual({
    ...both,
    "leaning-right": "blocked",
    "on-left-side": "no-ground",
    "on-right-side": "no-ground",
    "wall-right": "blocked",
  });
});

test("an exit beyond a thin wall has room, and is still refused", () => {
  expect(runTrial("wall-behind", CAR, { ...LAYOUT, exitOffset: [-120, 0, 0] })).toMatchObject({
    seats: { Driver: "path-blocked", Passenger: "path-blocked" },
    message: "The way from the seat to the exit crosses the wall.",
  });
});

test("a verdict says by how much it fails", () => {
  const message = (id: Parameters<typeof runTrial>[0]) =>
    runTrial(id, CAR, { ...LAYOUT, exitOffset: [0, 60, 0] }).message;
  expect(message("between-cars")).toBe("A player would be 3.3 in into the next car.");
  expect(message("on-left-side")).toBe("The exit is 24 in below the ground, 6 in more than a player may step up.");
});

test("the verdicts do not depend on where the model's origin is", () => {
  const moved = (point: Vec3) => add(point, [30, -20, -35]);
  const body: Body = { boxes: CAR.boxes.map((box) => ({ ...box, center: moved(box.center) })) };
  const offsets = {
    driverSeatOffset: moved(LAYOUT.driverSeatOffset),
    passengerSeatOffset: moved(LAYOUT.passengerSeatOffset),
    exitOffset: moved(LAYOUT.exitOffset),
  };
  expect(runTrials(body, offsets)).toEqual(runTrials(CAR, LAYOUT));
});

test("the map is blocked within a player's radius of the body, and valid from there out to a player's reach", () => {
  const { min, cell, columns, cells } = exitMap(CAR, LAYOUT);
  const expected = cells.map((_, at) => {
    const [x, y] = [min[0] + ((at % columns) + 0.5) * cell, min[1] + (Math.floor(at / columns) + 0.5) * cell];
    if (Math.hypot(Math.max(0, Math.abs(x) - 90), Math.max(0, Math.abs(y) - 36)) < 11.32) return EXIT_CELL.blocked;
    return Math.hypot(x, y) <= 130 ? EXIT_CELL.valid : EXIT_CELL.tooFar;
  });
  expect(new Set(cells).size).toBe(3);
  expect(cells).toEqual(expected);
});
