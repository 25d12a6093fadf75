import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { rounded } from "@/lib/space/vector";
import { importModel } from "./import-model";
import { MODEL_LIMITS } from "./limits";
import { ModelError } from "./model-error";
import { readModel } from "./read-model";
import { readShape } from "./read-shape";
import { areaOf, asGlb, BOX_BOUNDS, BOX_FBX, BOX_MTL, BOX_OBJ, boxDocument, file, open, PNG } from "./testing";
import { validateShape } from "./validate-shape";
import { writeShape } from "./write-shape";

const glb = await asGlb(boxDocument());
const [obj, fbx] = [file("car.obj", BOX_OBJ), file("car.fbx", BOX_FBX)];
const [mtl, png] = [file("car.mtl", BOX_MTL), file("paint.png", PNG)];
const asWindowsSavesIt = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

describe("OBJ", () => {
  test("takes its texture through its MTL", async () => {
    const model = await open(png, mtl, obj);
    expect(model).toMatchObject({ name: "car", bounds: BOX_BOUNDS, warnings: [] });
    expect(Buffer.from(model.glb).includes(Buffer.from(PNG))).toBe(true);
  });

  test("loads without its MTL or its texture, and names the one that is missing", async () => {
    expect((await open(obj)).warnings).toEqual([expect.stringContaining("car.mtl is missing")]);
    expect((await open(obj, mtl)).warnings).toEqual([expect.stringContaining("paint.png is missing")]);
  });

  test.each([
    ["as Windows saves it", asWindowsSavesIt],
    ["with tabs and indents", (text: string) => text.replaceAll(" ", "\t").replaceAll("\n", " \n  ")],
    ["with comments after its numbers", (text: string) => text.replace(/\d$/gm, "$& # 1 2 3")],
    ["with a loose edge", (text: string) => `${text}\nl 1 2`],
  ])("gives the same shape %s", async (_, save) => {
    const saved = await open(file("CAR.OBJ", save(BOX_OBJ)), file("Car.MTL", save(BOX_MTL)), png);
    expect(saved.warnings).toEqual([]);
    expect(saved.glb).toEqual((await open(obj, mtl, png)).glb);
  });

  test("may have polygons, and count its vertices from the end", async () => {
    const { parts } = await open(file("quad.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf -4 -3 -2 -1"));
    expect(parts[0]!.triangles).toHaveLength(2 * 9);
  });

  test("keeps the hollow of a concave face", async () => {
    const { parts } = await open(file("arch.obj", "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4"));
    expect(areaOf(parts)).toBeCloseTo(4);
  });
});

describe("FBX", () => {
  test.each([
    ["as its exporter writes it", BOX_FBX],
    ["as Windows saves it", asWindowsSavesIt(BOX_FBX)],
    ["whatever its first comment says", `; ${"a".repeat(200)}\n${BOX_FBX}`],
  ])("is in inches whatever unit it names, markers too, %s", async (_, text) => {
    const { bounds, markers } = await open(file("car.fbx", text));
    expect(bounds).toEqual(BOX_BOUNDS);
    expect(markers.map(({ kind, offset }) => [kind, rounded(offset)])).toEqual([["seat", [10, 16, 4]]]);
  });
});

test("of several models the richest format is opened, with a warning", async () => {
  expect((await open(obj, glb, fbx)).warnings).toEqual([
    expect.stringContaining("car.glb was opened, and not car.fbx and 1 more"),
  ]);
});

test("progress rises to the end, and Draco is not loaded for a file without it", async () => {
  const fractions: number[] = [];
  const draco = () => Promise.reject(new Error("Draco was asked for."));
  await importModel([glb], { draco, onProgress: ({ fraction }) => fractions.push(fraction) });
  expect(fractions).toEqual([0.1, 0.6, 1]);
});

test("a shape is valid, and importing it again changes nothing", async () => {
  const shape = (await open(fbx)).glb;
  expect(validateShape(shape)).toEqual({ triangles: 12, parts: 1 });
  expect((await open(file("car.glb", shape))).glb).toEqual(shape);
});

test("a project's shape keeps its colliders when it is imported again", async () => {
  const { parts } = await readModel(glb.bytes, { file: "car.glb" });
  const colliders = parts.map((part) => ({ ...part, helper: true, collider: true }));
  const shape = await writeShape({ parts: [...parts, ...colliders], markers: [], isInInches: true, partial: true });
  expect(await readShape((await open(file("car.glb", shape))).glb)).toEqual(await readShape(shape));
});

test("a GLB that has not been imported may not be a shape", async () => {
  const document = boxDocument();
  document.getRoot().listNodes()[0]!.setScale([2, 2, 2]);
  const { bytes } = await asGlb(document);
  expect(() => validateShape(bytes)).toThrow("has nested or transformed parts");
  expect(() => validateShape(PNG)).toThrow("is not a GLB file");
});

test.each([
  ["car.glb is empty", [file("car.glb", "")]],
  ["car.glb is cut short", [file("car.glb", glb.bytes.subarray(0, 500))]],
  ["car.gltf is cut short", [file("car.gltf", '{"asset": {"version": "2')]],
  ["car.fbx is cut short", [file("car.fbx", BOX_FBX.slice(0, 700))]],
  ["car.obj has vertices but no faces", [file("car.obj", BOX_OBJ.slice(0, BOX_OBJ.indexOf("vt")))]],
  ['line 1 ("v 0,5 1,5 2") needs three numbers', [file("car.obj", "v 0,5 1,5 2")]],
  ['line 2 ("f 1 1 2") needs three of the vertices', [file("car.obj", "v 0 0 0\nf 1 1 2")]],
  ["car.obj has only points, lines or curved surfaces", [file("car.obj", "v 0 0 0\nv 1 0 0\nl 1 2")]],
  ["more than 10,000 corners to a face", [file("car.obj", `v 0 0 0\nf${" 1".repeat(10_001)}`)]],
  ["car.glb is not a glTF model", [file("car.glb", PNG)]],
  ["car.fbx is not an FBX model", [file("car.fbx", PNG)]],
  ["car.obj is not an OBJ model", [file("car.obj", PNG)]],
  ["car.glb is a Git LFS pointer", [file("car.glb", "version https://git-lfs.github.com/spec/v1")]],
  ["Choose the FBX or OBJ that it was made from", [file("car.vmdl_c", PNG)]],
  ["None of these files is a model", [mtl, png]],
  ["the limit is 64 MB", [file("car.glb", new Uint8Array(MODEL_LIMITS.bytes + 1))]],
  ["more than 500,000 triangles", [file("car.obj", `v 0 0 0\nf${" 1".repeat(500_003)}`)]],
  ["may have 200 files", [glb, ...Array(MODEL_LIMITS.files).fill(png)]],
])("unusable files are refused: %s", (cause, files) => expect(open(...files)).rejects.toThrow(cause));

test.each([glb, obj, fbx])("a damaged $name gives a valid shape or a message, and never a crash", ({ name, bytes }) =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { maxLength: 3 }), async (changes) => {
      const damaged = bytes.slice();
      for (const [at, byte] of changes) damaged[at] = byte;
      const result = await open(file(name, damaged)).catch((error: unknown) => error as ModelError);
      if (result instanceof Error) expect(result).toBeInstanceOf(ModelError);
      else expect(validateShape(result.glb).triangles).toBeGreaterThan(0);
    }),
    { seed: 1, numRuns: 100 },
  ),
);
