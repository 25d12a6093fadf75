import { describe, expect, test } from "vitest";
import { findVehicles } from "@/lib/formats/project/find-vehicles";
import { memoryProject } from "@/lib/formats/project/project";
import { loadPrefab } from "./load-prefab";
import { readPrefab } from "./read-prefab";
import { instance, override, prefabOf, renderer, vehicle } from "./testing";
import { writePrefab } from "./write-prefab";

const object = (__guid: string, rest = {}) => ({ __guid, Name: __guid, Enabled: true, ...rest });
const id = (IdValue: string, Type = "GameObject") => ({ Type, IdValue });

const BASE = prefabOf(
  object("root", {
    Components: [vehicle({ __guid: "seats" })],
    Children: [
      object("axle", {
        Position: "50,0,10",
        Children: [object("wheel", { Position: "0,30,0", Components: [renderer("wheel.vmdl", { __guid: "tyre" })] })],
      }),
      object("roof", { Position: "0,0,60", Components: [renderer("sign.vmdl", { __guid: "sign" })] }),
    ],
  }),
);
const variant = (patch = {}, ids = {}) => prefabOf(instance("Cars/BASE.prefab", patch, ids));
const projectOf = (files) => memoryProject({ "Assets/cars/base.prefab": BASE, ...files });
const load = (text: string, files = {}) =>
  loadPrefab("Assets/taxi.prefab", projectOf({ "Assets/taxi.prefab": text, ...files }));
const read = async (text: string, files = {}) => readPrefab(await load(text, files));
const places = ({ renderers }) => renderers.map(({ model, transform }) => [model.reference, transform.position]);
const WIDER_EXIT = { PropertyOverrides: [override("seats", "ExitOffset", "0,80,0")] };

describe("a variant", () => {
  test("has its base's contents, with its own overrides", async () => {
    const PropertyOverrides = [
      override("seats", "ExitOffset", "0,80,0"),
      override("root", "Scale", "2,2,2", "GameObject"),
    ];
    expect(await read(variant({ PropertyOverrides }))).toMatchObject({
      offsets: { driverSeatOffset: [10, 16, 4], exitOffset: [0, 80, 0] },
      inheritedFrom: { driverSeatOffset: "Assets/cars/base.prefab" },
      scale: [2, 2, 2],
      warnings: [],
    });
  });

  test("removes, adds and moves objects, and passes over what names none", async () => {
    const patch = {
      RemovedObjects: [{ Id: id("axle") }, { Id: id("sign", "Component") }, { Id: id("gone") }],
      AddedObjects: [
        { Id: id("lamp", "Component"), Parent: id("rack"), Data: renderer("lamp.vmdl") },
        { Id: id("rack"), Parent: id("roof"), Data: object("rack", { Position: "0,0,5" }) },
        { Id: id("orphan", "Component"), Parent: id("axle"), Data: renderer("orphan.vmdl") },
      ],
      MovedObjects: [{ Id: id("wheel"), NewParent: id("rack") }],
      PropertyOverrides: [override("tyre", "Model", "spare.vmdl"), override("gone", "Model", "x.vmdl")],
    };
    expect(places(await read(variant(patch))).sort()).toEqual([
      ["lamp.vmdl", [0, 0, 65]],
      ["spare.vmdl", [0, 30, 65]],
    ]);
  });

  test("of a variant names objects by the ids that the first gave them", async () => {
    const PropertyOverrides = [
      override("seats-2", "DriverSeatOffset", "1,2,3"),
      override("seats", "ExitOffset", "9,9,9"),
    ];
    const files = { "Assets/middle.prefab": variant(WIDER_EXIT, { seats: "seats-2" }) };
    expect(await read(prefabOf(instance("middle.prefab", { PropertyOverrides })), files)).toMatchObject({
      offsets: { driverSeatOffset: [1, 2, 3], exitOffset: [0, 80, 0] },
      inheritedFrom: { exitOffset: "Assets/middle.prefab", passengerSeatOffset: "Assets/cars/base.prefab" },
    });
  });
});

describe("an instance", () => {
  const WHEEL = {
    "Assets/wheel.prefab": prefabOf(
      object("hub", {
        Position: "9,9,9",
        Components: [renderer("a.vmdl", { __guid: "look" })],
        __variables: [{ Id: "Rim", Targets: [{ Id: "look", Property: "Model" }] }],
      }),
    ),
  };
  const at = (position: string) =>
    instance("wheel.prefab", { PropertyOverrides: [override("hub", "Position", position, "GameObject")] });

  test("is placed by its own patch, however many there are", async () => {
    const prefab = await read(prefabOf({ Children: [at("0,30,0"), at("0,-30,0")] }), WHEEL);
    expect(places(prefab)).toEqual([
      ["a.vmdl", [0, 30, 0]],
      ["a.vmdl", [0, -30, 0]],
    ]);
  });

  test("from before there were patches has its own transform and variables", async () => {
    const old = { __Prefab: "wheel.prefab", Enabled: true, __PrefabVariables: { Rim: "b.vmdl" } };
    expect(places(await read(prefabOf({ Children: [old] }), WHEEL))).toEqual([["b.vmdl", [0, 0, 0]]]);
  });

  test.each([
    ["gone.prefab", /^The prefab gone.prefab, which line 4 of taxi.prefab uses, is not among/],
    ["../../cars/base.prefab", /is not among/],
    ["torn.prefab", /could not be read. This prefab is cut short/],
  ])("of %s is named, and the rest is read", async (reference, warning) => {
    const root = { Children: [instance(reference), at("0,30,0")] };
    const prefab = await read(prefabOf(root), { ...WHEEL, "Assets/torn.prefab": BASE.slice(0, 60) });
    expect(prefab).toMatchObject({ isWhole: false, warnings: [expect.stringMatching(warning)], renderers: [{}] });
  });

  test("of itself, or of ever more others, is refused", async () => {
    await expect(read(prefabOf({ Children: [instance("taxi.prefab")] }))).rejects.toThrow("an instance of itself");
    const tenOf = (level: number) => prefabOf({ Children: Array(10).fill(instance(`${level}.prefab`)) });
    const files = Object.fromEntries(
      [1, 2, 3, 4, 5, 6, 7, 8, 9].map((level) => [`Assets/${level}.prefab`, tenOf(level + 1)]),
    );
    await expect(read(tenOf(1), { ...files, "Assets/10.prefab": prefabOf({}) })).rejects.toThrow("past the limit");
  });
});

describe("writing", () => {
  const written = async (text: string, offsets, options?) =>
    Object.fromEntries(
      writePrefab(await load(text), offsets, options).map(({ path, bytes }) => [path, Buffer.from(bytes).toString()]),
    );

  test("goes to the file that decides each offset", async () => {
    expect(await written(variant(WIDER_EXIT), { exitOffset: [0, 90, 0], driverSeatOffset: [1, 2, 3] })).toEqual({
      "Assets/taxi.prefab": variant(WIDER_EXIT).replace("0,80,0", "0,90,0"),
      "Assets/cars/base.prefab": BASE.replace("10,16,4", "1,2,3"),
    });
  });

  test.each([[{}], [WIDER_EXIT]])(
    "an override leaves the base alone, and only what differs is overridden",
    async (patch) => {
      const files = await written(
        variant(patch),
        { driverSeatOffset: [1, 2, 3], passengerSeatOffset: [10, -16, 4] },
        { override: true },
      );
      expect(Object.keys(files)).toEqual(["Assets/taxi.prefab"]);
      expect(JSON.parse(files["Assets/taxi.prefab"]).RootObject.__PrefabInstancePatch.PropertyOverrides).toEqual([
        ...(patch.PropertyOverrides ?? []),
        override("seats", "DriverSeatOffset", "1,2,3"),
      ]);
    },
  );
});

test("a project's vehicles are its variants too, but not what merely holds vehicles, and no other file is read", async () => {
  const parked = (position: string) =>
    instance("cars/base.prefab", { PropertyOverrides: [override("root", "Position", position, "GameObject")] });
  const project = projectOf({
    "Assets/cars/taxi.prefab": variant(),
    "Assets/old/taxi.prefab": BASE.slice(0, 400),
    "Assets/lost.prefab": prefabOf(instance("gone.prefab", WIDER_EXIT)),
    "Assets/garage.prefab": prefabOf({ Children: [parked("0,200,0")] }),
    "Assets/car_park.prefab": prefabOf({ Children: [parked("0,0,0"), parked("0,200,0")] }),
    "Assets/lamp.prefab": "{ torn",
    "Assets/._base.prefab": BASE,
    "Assets/map.vmap": "VehicleComponent",
  });
  const reads = [];
  const { vehicles, otherPrefabs } = await findVehicles({
    ...project,
    read: (path) => (reads.push(path), project.read(path)),
  });
  expect(vehicles.map(({ name, problem }) => [name, problem])).toEqual([
    ["Base", undefined],
    ["Taxi (cars/taxi.prefab)", undefined],
    ["Lost", undefined],
    ["Taxi (old/taxi.prefab)", expect.stringContaining("cut short")],
  ]);
  expect(otherPrefabs).toEqual(["Assets/car_park.prefab", "Assets/garage.prefab", "Assets/lamp.prefab"]);
  expect(reads.filter((path) => !path.endsWith(".prefab"))).toEqual([]);
});
