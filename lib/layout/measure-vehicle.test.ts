import { describe, expect, test } from "vitest";
import { readShape } from "@/lib/formats/model/read-shape";
import { readPrefab } from "@/lib/formats/prefab/read-prefab";
import { parsePrefab } from "@/lib/formats/prefab/syntax";
import { collider, prefabBytes, renderer, vehicle } from "@/lib/formats/prefab/testing";
import { memoryProject } from "@/lib/formats/project/project";
import { boxesObj, list, node, vmdl } from "@/lib/formats/vmdl/testing";
import { rounded } from "@/lib/space/vector";
import { boundsOfBody } from "@/lib/space/body";
import { checkPrefab } from "./check-prefab";
import { checkLayout } from "./checks";
import { geometryInGame, shapeGeometry } from "./geometry";
import { measureVehicle } from "./measure-vehicle";
import { meshOf } from "./testing";

const mesh = (filename: string) => list("RenderMeshList", node("RenderMeshFile", { filename }));
const project = memoryProject({
  "Assets/car.obj": boxesObj({
    body: [
      [
        [-90, -36, 10],
        [90, 36, 74],
      ],
    ],
  }),
  "Assets/wheel.obj": boxesObj({
    tyre: [
      [
        [-12, -4, -12],
        [12, 4, 12],
      ],
    ],
  }),
  "Assets/car.vmdl": vmdl(
    mesh("car.obj"),
    list("PhysicsShapeList", node("PhysicsShapeBox", { origin: [0, 0, 20], dimensions: [180, 120, 20] })),
  ),
  "Assets/wheel.vmdl": vmdl(mesh("wheel.obj")),
  "Assets/voxels.vmdl": vmdl(
    mesh("car.obj"),
    list("PhysicsShapeList", node("PhysicsHullFile", { filename: "gone.vox" })),
  ),
});
const QUARTER_TURN = "0,0,0.7071068,0.7071068";
const WHEEL = { Name: "Wheel", Position: "60,40,12", Components: [renderer("wheel.vmdl")] };

const prefabOf = (root) => readPrefab(parsePrefab(prefabBytes(root), "car.prefab"));
const measure = (root) => measureVehicle(prefabOf(root), project, null!);
const faults = async (root, wanted = "fail") =>
  (await measure(root)).report.checks.filter(({ verdict }) => verdict === wanted);
const bodyOf = async (root) => (await measure(root)).shape.layout.appearance.body;
const withParts = (Components, Children = []) => ({ Components: [vehicle(), ...Components], Children });

describe("the shape", () => {
  test("has every enabled renderer through its parents, and nothing that is off or only in the editor", async () => {
    const far = { Position: "0,500,0", Components: [renderer("wheel.vmdl")] };
    const hidden = [
      { Enabled: false, Children: [far] },
      { __guid: "saved-by-an-older-editor-while-off", Children: [far] },
      { Flags: 2048, Children: [far] },
      {
        ...far,
        Components: [
          renderer("wheel.vmdl", { __enabled: false }),
          renderer("wheel.vmdl", { RenderType: "ShadowsOnly" }),
        ],
      },
    ];
    const axle = { Rotation: QUARTER_TURN, Scale: "2,2,2", Children: [{ ...WHEEL, Position: "20,0,6" }] };
    const { shape, warnings } = await measure(withParts([renderer("Car.VMDL")], [axle, ...hidden]));
    expect(warnings.filter((warning) => !warning.includes("plain"))).toEqual([]);
    expect(rounded(shape.size)).toEqual([180, 100, 86]);
    expect(shape.layout.appearance.calibration).toMatchObject({ scale: 1, forward: "+x", origin: [0, 0, 0] });
  });

  test("names a cloud model with the line that asks for it, and shows the rest", async () => {
    const { shape, warnings } = await measure(withParts([renderer("facepunch.van")], [WHEEL]));
    expect(warnings).toContainEqual(
      expect.stringMatching(/facepunch.van, which line \d+ of car.prefab names, is not in the project/),
    );
    expect(shape.triangles).toBe(12);
  });
});

describe("the body", () => {
  test("has each solid box collider that is switched on, in the root's space", async () => {
    const body = await bodyOf({
      Components: [collider({ IsTrigger: true }), collider({ __enabled: false })],
      Children: [
        { Position: "5,0,0", Rotation: QUARTER_TURN, Components: [collider()] },
        { Enabled: false, Children: [{ Components: [collider()] }] },
        { Flags: 2048, Components: [collider()] },
      ],
    });
    expect(body).toEqual({ boxes: [{ center: [5, 0, 35], size: [72, 180, 70] }] });
  });

  test("falls back on triggers, and says so", async () => {
    const { shape, warnings } = await measure(withParts([collider({ IsTrigger: true })]));
    expect(shape.layout.appearance.body.boxes).toHaveLength(1);
    expect(warnings).toEqual([expect.stringContaining("is a trigger")]);
  });

  test.each([
    [{ __type: "Sandbox.SphereCollider", Center: "0,0,40", Radius: 40 }, [-40, -40, 0], [40, 40, 80]],
    [{ __type: "Sandbox.CapsuleCollider", Start: "-50,0,20", End: "50,0,20", Radius: 20 }, [-70, -20, 0], [70, 20, 40]],
    [{ __type: "Sandbox.HullCollider" }, [-25, -25, -25], [25, 25, 25]],
    [{ __type: "Sandbox.HullCollider", Type: "Cone", Height: 60, Radius: 30 }, [-30, -30, -30], [30, 30, 30]],
    [
      { __type: "Sandbox.HullCollider", Type: "Points", Points: ["0,0,0", "90,0,0", "0,30,0", "0,0,50"] },
      [0, 0, 0],
      [90, 30, 50],
    ],
    [{ __type: "Sandbox.ModelCollider", Model: "car.vmdl" }, [-90, -60, 10], [90, 60, 30]],
    [{ __type: "Sandbox.Prop", Model: "car.vmdl" }, [-90, -60, 10], [90, 60, 30]],
  ])("is made of %j", async (component, min, max) => {
    const near = (corner) => corner.map((inches) => expect.closeTo(inches, 0));
    expect(boundsOfBody(await bodyOf(withParts([component])))).toEqual({ min: near(min), max: near(max) });
  });

  test("is the colliders where there are any, and otherwise the visible mesh", async () => {
    expect(await faults(withParts([renderer("car.vmdl")], [WHEEL]))).toEqual([]);
    const colliding = withParts([renderer("car.vmdl"), { __type: "Sandbox.ModelCollider" }], [WHEEL]);
    expect(await faults(colliding)).toMatchObject([{ code: "exit-inside-body", fix: [0, 71.4, 0] }]);
  });

  test("stands on its wheels, and seats are judged by the cabin, though the collider is only a chassis", async () => {
    const root = withParts([renderer("car.vmdl"), collider({ Center: "0,0,15", Scale: "180,72,10" })], [WHEEL]);
    expect(boundsOfBody(await bodyOf(root)).min[2]).toBe(0);
    expect((await measure(root)).report.verdict).toBe("pass");
  });

  test.each([
    [[renderer("facepunch.van")]],
    [[renderer("car.vmdl"), { __type: "Sandbox.ModelCollider", Model: "facepunch.van" }]],
    [[{ __type: "Sandbox.Prop", Model: "voxels.vmdl" }]],
  ])("that is partly unknown never passes an exit", async (components) => {
    expect(await faults(withParts(components, [WHEEL]), "warn")).toContainEqual(
      expect.objectContaining({ code: "exit-inside-body", message: expect.stringContaining("could not be read") }),
    );
    const { glb, layout } = (await measure(withParts(components, [WHEEL]))).shape;
    expect(shapeGeometry(await readShape(glb), layout.appearance.calibration).body.partial).toBe(true);
  });
});

test("parking trials that fail do not fail the prefab", async () => {
  const { verdict, trials } = (await measure({})).report;
  expect(verdict).toBe("pass");
  expect(trials.map((trial) => trial.verdict)).toContain("fail");
});

test("the root's scale moves the exit but not a player's reach, and the fix is a value for the file", async () => {
  expect(await faults({ Scale: "2.5,2.5,2.5" })).toMatchObject([
    { code: "exit-too-far", amount: 30, fix: [0, 51.96, 0] },
  ]);
});

test("a stored layout gets the checks that its prefab gets", async () => {
  const { shape, report } = await measure({
    Scale: "1,2.5,0.8",
    ...withParts([renderer("car.vmdl"), collider()], [WHEEL]),
  });
  const { appearance, offsets } = shape.layout;
  const stored = shapeGeometry(await readShape(shape.glb), appearance.calibration);
  expect(checkLayout(geometryInGame(appearance, stored), offsets)).toMatchObject(report.checks);
  expect(report.checks.filter(({ verdict }) => verdict !== "pass").map(({ code }) => code)).toEqual([
    "head-through-roof",
    "head-through-roof",
    "exit-too-far",
  ]);
});

test("offsets of a component on a child are in that child's space", async () => {
  const holder = { Position: "0,-20,0", Components: [vehicle()] };
  expect(await faults({ Components: [collider()], Children: [holder] })).toMatchObject([
    { code: "exit-inside-body", fix: [0, 67.4, 0] },
  ]);
});

test("a model that is given takes the place of the colliders", () => {
  const { checks } = checkPrefab(prefabOf({}), meshOf({ wide: { center: [0, 0, 35], size: [180, 120, 70] } }));
  expect(checks.filter(({ verdict }) => verdict === "fail")).toMatchObject([{ code: "exit-inside-body" }]);
});

test.each([
  [{ Components: [vehicle()] }, "no collider"],
  [{ Components: [collider(), vehicle({ ExitOffset: undefined })] }, "does not set ExitOffset"],
  [{ Components: [collider(), vehicle({ ExitOffset: "(0, 64, 0)" })] }, "reads this as zero"],
  [{ Scale: "1,0,1" }, "scaled by zero"],
])("what cannot be checked is never passed", async (root, cause) => {
  expect(await measure(root)).toMatchObject({ report: null, problem: expect.stringContaining(cause) });
});
