import fc from "fast-check";
import { expect, test } from "vitest";
import { layOutLabels } from "./label-layout";

const FRAME = { left: 10, top: 20, width: 360, height: 300 };
const at = (left, top, priority = 0) => ({ left, top, width: 80, height: 20, priority });

test("labels with room stay, and the upper of two that meet steps up", () => {
  expect(layOutLabels([at(100, 100), at(110, 105), at(250, 100)], FRAME, 60)).toEqual([
    [0, -17],
    [0, 0],
    [0, 0],
  ]);
});

test("with no room to move, the one that matters more is shown", () => {
  expect(layOutLabels([at(100, 105), at(110, 100, 1)], FRAME, 0)).toEqual([null, [0, 0]]);
});

test("a label that the edge would cut is moved in, unless its subject is out of view", () => {
  expect(layOutLabels([at(320, 100), at(400, 200)], FRAME, 60)).toEqual([[-30, 0], null]);
});

test("no two labels that are shown ever overlap, or leave the frame", () => {
  const place = fc.double({ min: -50, max: 400, noNaN: true });
  const labels = fc.array(fc.tuple(place, place, fc.nat(2)), { maxLength: 60, size: "max" });
  const holds = (given, reach) => {
    const wanted = given.map((label) => at(...label));
    const shown = layOutLabels(wanted, FRAME, reach).flatMap((shift, index) =>
      shift ? [[wanted[index].left + shift[0], wanted[index].top + shift[1]]] : [],
    );
    return shown.every(
      ([x, y], index) =>
        Math.abs(x - 150) < 140.01 &&
        Math.abs(y - 160) < 140.01 &&
        shown.slice(index + 1).every(([x2, y2]) => Math.abs(x - x2) >= 80 || Math.abs(y - y2) >= 20),
    );
  };
  fc.assert(fc.property(labels, fc.nat(100), holds), { seed: 1 });
});
