import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { sizeOf } from "@/lib/space/box";
import { calibratedBounds, guessCalibration, sizeWarning, withLength } from "./calibrate";
import { checkLayout } from "./checks";
import { openGeometry, prepareGeometry } from "./geometry";
import type { Offsets } from "@/lib/vehicle/offsets";
import { suggestLayout } from "./suggest";
import { runTrial } from "./trials";
import { sharedIsMissing, sharedPath } from "@/lib/testing/shared";
import { file, open } from "@/lib/formats/model/testing";
import { validateShape } from "@/lib/formats/model/validate-shape";
import { readPrefab } from "@/lib/formats/prefab/read-prefab";
import { parsePrefab } from "@/lib/formats/prefab/syntax";
import { writePrefab } from "@/lib/formats/prefab/write-prefab";

const prefab = (name: string) => parsePrefab(readFileSync(sharedPath("samples/prefabs", `${name}.prefab`)));
const sample = (name: string) => file(name, readFileSync(sharedPath("samples/models", name)));

/** With the buffers, materials and textures in its folder. */
function openSample(name: string) {
  const folder = path.dirname(name);
  const companions = readdirSync(sharedPath("samples/models", folder), { recursive: true, encoding: "utf8" })
    .filter((each) => /\.(bin|mtl|png)$/.test(each))
    .map((each) => sample(path.join(folder, each)));
  return open(sample(name), ...companions);
}

const MODELS = [
  { name: "ambulance.gltf", triangles: 2588, size: [126, 59.1, 67], trueLength: 220 },
  { name: "kaykit/car_police.gltf", triangles: 1316, size: [36.9, 16.5, 16.2], trueLength: 180 },
  { name: "kaykit/car_police.fbx", triangles: 1316, size: [93.8, 41.9, 41.3], trueLength: 180 },
  // This export has no wheels.
  { name: "kaykit/car_police.obj", triangles: 740, size: [0.94, 0.42, 0.38], trueLength: 180 },
  { name: "kenney/vehicle-truck-green.glb", triangles: 1104, size: [114.3, 59.1, 55.1], trueLength: 200 },
  { name: "muscle-car-draco.glb", triangles: 5822, size: [185.7, 86, 46.6], trueLength: 185.7 },
  { name: "sketchbook-car.glb", triangles: 13_278, size: [98.1, 50.4, 51.6], trueLength: 160 },
];

describe.skipIf(sharedIsMissing)("the sample models", () => {
  test.each(MODELS)("$name opens with no warning", async ({ name, triangles, size }) => {
    const { glb, bounds, warnings } = await openSample(name);
    expect(warnings).toEqual([]);
    expect(validateShape(glb).triangles).toBe(triangles);
    expect(sizeOf(bounds)).toEqual(size.map((side) => expect.closeTo(side, 1)));
  });

  test.each(MODELS)("$name at true scale is suggested seats inside it and an exit that passes", async (model) => {
    const shape = await openSample(model.name);
    const geometry = openGeometry(prepareGeometry(shape, withLength(shape, guessCalibration(shape), model.trueLength)));
    for (const [hand, side] of [["left", 1] as const, ["right", -1] as const]) {
      const { offsets } = suggestLayout(geometry, hand);
      // These are low cars for a player whose eyes are 55 above the floor.
      const checks = checkLayout(geometry, offsets).filter(({ code }) => code !== "head-through-roof");
      expect(checks.filter(({ verdict }) => verdict !== "pass")).toEqual([]);
      expect(runTrial("flat", geometry.body, offsets).verdict).toBe("pass");
      expect(Object.values(offsets).map(([, y]) => Math.sign(y))).toEqual([side, -side, side]);
    }
  });

  test("the KayKit car's body is in the same place in its three formats, at the same length", async () => {
    const [gltf, ...others] = await Promise.all(
      ["gltf", "fbx", "obj"].map(async (format) => {
        const shape = await openSample(`kaykit/car_police.${format}`);
        const body = { ...shape, parts: shape.parts.filter(({ name }) => !name.includes("wheel")) };
        return Object.values(calibratedBounds(body, withLength(body, guessCalibration(body), 36.9))).flat() as number[];
      }),
    );
    for (const corners of others) expect(corners).toEqual(gltf!.map((value) => expect.closeTo(value, 2)));
  });

  test("the Sketchbook car has its markers found, its collision meshes hidden and its size doubted", async () => {
    const shape = await openSample("sketchbook-car.glb");
    const calibration = guessCalibration(shape);
    expect(shape.markers.map(({ kind }) => kind)).toEqual([...Array(4).fill("seat"), ...Array(4).fill("exit")]);
    expect(calibration.hiddenParts).toHaveLength(14);
    expect(sizeWarning(sizeOf(calibratedBounds(shape, calibration)))).toContain("very small");
  });

  test("the ambulance's doors are no seats, and its driver sits in the cab", async () => {
    const shape = await openSample("ambulance.gltf");
    const geometry = openGeometry(prepareGeometry(shape, guessCalibration(shape)));
    expect(shape.markers).toEqual([]);
    expect(suggestLayout(geometry, "left").offsets.driverSeatOffset[0]).toBeGreaterThan(16);
  });

  test.each(["ambulance.gltf", "kaykit/car_police.fbx", "muscle-car-draco.glb"])(
    "%s is called cut short wherever it is cut",
    async (name) => {
      const { bytes } = sample(name);
      for (const share of [0.01, 0.3, 0.6, 0.9]) {
        await expect(open(file(name, bytes.subarray(0, bytes.length * share)))).rejects.toThrow("is cut short");
      }
    },
  );
});

describe.skipIf(sharedIsMissing)("the sample prefabs", () => {
  test("the sedan's markers resolve to its offsets, and writing those back changes no file", () => {
    const sedan = prefab("sedan");
    const { offsets, markers } = readPrefab(sedan);
    expect(markers.map(({ offset }) => offset)).toEqual(
      Object.values(offsets).map((offset) => offset!.map((value) => expect.closeTo(value, 3))),
    );
    expect(writePrefab(sedan, offsets as Offsets)).toEqual([]);
  });

  test.each([
    ["clover-scooter", ["seat", "seat"]],
    ["sandbox-car-seat", ["seat", "exit", "exit", "exit"]],
    ["drivingdrunk-car_easy", []],
    ["sandbox-hoverball", []],
  ])("%s opens with its markers, and is not written to", (name, kinds) => {
    expect(readPrefab(prefab(name)).markers.map(({ kind }) => kind)).toEqual(kinds);
    expect(() => writePrefab(prefab(name), { exitOffset: [0, 0, 0] })).toThrow("no VehicleComponent");
  });
});
