import { expect, test } from "vitest";
import { triangleCount } from "@/lib/formats/model/scene";
import { boundsOf, boxesObj, list, node, openVmdl, vmdl } from "./testing";

// prettier-ignore
const CAR = boxesObj({
  Body: [[[0, 0, 0], [10, 4, 2]]],
  Wheels: [[[0, 0, -1], [1, 4, 0]], [[9, 0, -1], [10, 4, 0]]],
});
const filename = "car.obj";
const open = (shape, ...others) =>
  openVmdl({
    "car.vmdl": vmdl(list("PhysicsShapeList", shape), ...others),
    "car.obj": CAR,
    "line.obj": "v 0 0 0\nv 0 0 1\nv 0 0 2\nf 1 2 3\nf 3 2 1",
    "flat.obj": "v 0 0 0\nv 0 0 2\nv 1 0 2\nv 1 0 0\nf 1 2 3 4",
  });
const rendered = list("RenderMeshList", node("RenderMeshFile", { filename, import_scale: 2 }));
const triangles = ({ surfaces }) => surfaces.reduce((sum, { geometry }) => sum + triangleCount(geometry), 0);

test.each([
  ["PhysicsShapeBox", { origin: [1, 0, 0], angles: [0, 90, 0], dimensions: [2, 4, 6] }, [-1, -1, -3, 3, 1, 3]],
  ["PhysicsShapeSphere", { center: [0, 0, 5], radius: 2 }, [-2, -2, 3, 2, 2, 7]],
  ["PhysicsShapeCapsule", { point0: [0, 0, 0], point1: [9, 0, 0], radius: 1 }, [-1, -1, -1, 10, 1, 1]],
  ["PhysicsShapeCylinder", { point0: [0, 0, 0], point1: [9, 0, 0], radius: 1 }, [0, -1, -1, 9, 1, 1]],
  ["PhysicsHullFile", { filename, import_scale: 2 }, [0, 0, -2, 20, 8, 4]],
  ["PhysicsHullFile", { filename: "line.obj" }, [0, 0, 0, 2, 0, 0]],
  ["PhysicsHullFile", { filename: "flat.obj" }, [0, 0, 0, 2, 1, 0]],
  ["PhysicsMeshFile", { filename, offset_angles: [0, 90, 0], offset_origin: [4, 0, 1] }, [0, 0, 0, 4, 10, 3]],
  ["PhysicsMeshFile", { filename, import_filter: { exception_list: ["Wheels"] } }, [0, 0, 0, 10, 4, 2]],
])("a %s of %j", async (type, fields, bounds) => {
  const { colliders, parts, warnings } = await open(node(type, fields));
  expect(colliders.map((collider) => boundsOf([collider]))).toEqual([bounds]);
  expect([parts, warnings]).toEqual([[], []]);
});

test.each([
  ["SingleHull", [10]],
  ["HullPerMesh", [10, 10]],
  ["HullPerElement", [10, 1, 1]],
])("%s makes hulls of lengths %j", async (import_mode, lengths) => {
  const { colliders } = await open(node("PhysicsHullFile", { filename, import_mode }));
  expect(colliders.map((hull) => boundsOf([hull])).map((bounds) => bounds[3]! - bounds[0]!)).toEqual(lengths);
});

test("a shape from the render meshes is their hull, or all their triangles", async () => {
  const [hull, mesh] = [
    await open(node("PhysicsHullFromRender"), rendered),
    await open(node("PhysicsMeshFromRender"), rendered),
  ];
  expect(boundsOf(hull.colliders)).toEqual([0, 0, -2, 20, 8, 4]);
  expect(hull.colliders.map(triangles)[0]).toBeLessThan(36);
  expect(mesh.colliders.map(triangles)).toEqual([36]);
  expect(hull.reads).toEqual(["Assets/car.vmdl", "Assets/car.obj"]);
});

test.each([
  [node("PhysicsHullFile", { filename, import_scale: 2, offset_origin: [1, 0, 0] }), "is assumed to be moved"],
  [node("PhysicsMeshFile", { filename, parent_bone: "body" }), "is assumed to stay"],
  [node("PhysicsHullFromRender"), "is assumed to be scaled"],
  [node("PhysicsShapeTorus"), "exits are not tested against it"],
])("a shape whose rule is not known says so (%#)", async (shape, notice) => {
  const scaled = list("ModelModifierList", node("ModelModifier_ScaleAndMirror", { scale: 0.5 }));
  expect((await open(shape, rendered, scaled)).warnings).toEqual([expect.stringContaining(notice)]);
});
