import fc from "fast-check";
import { expect, test } from "vitest";
import { hullDepth } from "./contact";
import { isLevel } from "./level";
import { overlaps } from "./overlap";
import { vehicleSolid } from "./solid";
import { transformOf } from "./transform";

const between = (min: number, max: number) => fc.integer({ min, max });
const point = fc.tuple(between(-90, 90), between(-90, 90), between(-40, 40));
const box = fc.record({ center: point, size: fc.tuple(between(4, 220), between(4, 120), between(4, 120)) });
const body = fc.record({ boxes: fc.array(box, { minLength: 1, maxLength: 3 }) });
const plan = fc.record({ body, position: point, yaw: between(-360, 360) });
const SEEDED = { seed: 1, numRuns: 1500, unbiased: true };

/** The same solid twice: level, and rolled so slightly that only the way it is tested changes. */
function twins({ body, position: [x, y, z], yaw }, nudge = 0) {
  const rolled = (roll: number) =>
    vehicleSolid("car", body, transformOf([x + nudge, y + nudge, z + nudge], [0, yaw, roll]));
  const pair = [rolled(0), rolled(1e-5)] as const;
  expect(pair.map(isLevel)).toEqual([true, false]);
  return pair;
}

test("level solids overlap exactly when the test for any angle says so", () => {
  const answers = { true: 0, false: 0 };
  fc.assert(
    fc.property(plan, plan, (first, second) => {
      // Nudged off the whole inches, where faces would touch and the roll would decide.
      const [[a, rolledA], [b, rolledB]] = [twins(first), twins(second, 0.137)];
      expect(overlaps(a, b)).toBe(overlaps(rolledA, rolledB));
      answers[`${overlaps(a, b)}`]++;
    }),
    SEEDED,
  );
  expect(Math.min(answers.true, answers.false)).toBeGreaterThan(300);
});

test("a hull sinks as far into a level solid as the test for any angle says", () => {
  fc.assert(
    fc.property(plan, point, (solid, feet) => {
      const [level, rolled] = twins(solid, 0.137);
      expect(hullDepth(level, feet)).toBeCloseTo(hullDepth(rolled, feet), 3);
    }),
    SEEDED,
  );
});
