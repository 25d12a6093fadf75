import fc from "fast-check";
import { expect, test } from "vitest";
import { boundsOfBox, type Bounds } from "./box";
import { boundsOf } from "./collider-bounds";
import { Scene } from "./scene";
import { obstacleSolid, type Solid } from "./solid";

const coordinate = fc.integer({ min: -900, max: 900 });
const side = fc.constantFrom(2, 200, 1100, 9000);
const box = fc.record({ center: fc.tuple(coordinate, coordinate, coordinate), size: fc.tuple(side, side, side) });
const change = fc.record({ id: fc.constantFrom("a", "b", "c", "d"), box: fc.option(box) });

const meet = (a: Bounds, b: Bounds) =>
  [0, 1, 2].every((axis) => a.min[axis] <= b.max[axis] && b.min[axis] <= a.max[axis]);

test("after any adding, moving and removing, a query finds each thing that meets it once", () => {
  fc.assert(
    fc.property(fc.array(change, { maxLength: 30, size: "max" }), box, (changes, asked) => {
      const scene = new Scene();
      const present = new Map<string, Solid>();
      for (const { id, box } of changes) {
        const [old, next] = [present.get(id), box && obstacleSolid(id, box)];
        if (old && next) scene.replace(old, next);
        else if (old) scene.remove(old);
        else if (next) scene.add(next);
        if (next) present.set(id, next);
        else present.delete(id);
      }
      const region = boundsOfBox(asked);
      const expected = [...present.values()].filter((solid) => solid.id !== "a" && meet(boundsOf(solid), region));
      const ids = (solids: readonly { id: string }[]) => solids.map(({ id }) => id).sort();
      expect(ids(scene.near(region, present.get("a")))).toEqual(ids(expected));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a copy and its original go their own ways", () => {
  const at = (id: string, x: number) => obstacleSolid(id, { center: [x, 0, 0], size: [9, 9, 9] });
  const [kept, moved, added, otherAdded] = [at("a", 0), at("a", 2000), at("b", 20), at("c", 40)];
  const original = new Scene([kept]);
  const copy = original.copy();
  copy.replace(kept, moved);
  copy.add(added);
  original.add(otherAdded);

  const around = boundsOfBox({ center: [0, 0, 0], size: [200, 200, 200] });
  expect(original.near(around)).toEqual([kept, otherAdded]);
  expect(copy.near(around)).toEqual([added]);
  expect([kept, moved, added].map((solid) => [original.has(solid), copy.has(solid)])).toEqual([
    [true, false],
    [false, true],
    [false, true],
  ]);
});

test("what has left the scene cannot take another's place with it", () => {
  const [gone, heir] = ["gone", "heir"].map((id) => obstacleSolid(id, { center: [0, 0, 0], size: [9, 9, 9] }));
  const scene = new Scene([gone!]);
  scene.remove(gone!);
  scene.add(heir!);
  expect(() => scene.remove(gone!)).toThrow("The obstacle gone is not in the scene.");
  expect(() => scene.replace(gone!, gone!)).toThrow("not in the scene");
  expect(scene.around(gone!)).toEqual([heir]);
});
