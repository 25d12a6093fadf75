import { expect, test } from "vitest";
import { Fields } from "./fields";
import { filterMeshes } from "./import-filter";
import { parseKv3 } from "./kv3";
import { kv3 } from "./testing";

const PARTS = Object.entries({ Body: "Cube.001", "Cube.001": "Cube.002", Wheel: "Cylinder" }).map(
  ([name, meshName]) => ({ name, meshName, helper: false, surfaces: [] }),
);

test.each([
  ["geometry names", ["Cube_001", "Cylinder"], ["Body", "Wheel"], 0],
  ["object names", ["Cube_001", "Wheel"], ["Cube.001", "Wheel"], 0],
  ["object names and one that is gone", ["Body", "Door"], ["Body"], 0],
  ["names that could be either", ["Cube_001"], ["Body"], 1],
])("a filter of %s", (_, exception_list, kept, doubts) => {
  const node = new Fields(
    parseKv3(kv3({ import_filter: { exclude_by_default: true, exception_list } }), ""),
    "car.vmdl",
  );
  const warnings: string[] = [];
  const parts = filterMeshes(node, PARTS, { warn: (sentence) => warnings.push(sentence) });
  expect(parts.map(({ name }) => name)).toEqual(kept);
  expect(warnings).toEqual(Array(doubts).fill(expect.stringContaining("assumed")));
});
