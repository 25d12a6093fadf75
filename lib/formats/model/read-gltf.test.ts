import { readFileSync } from "node:fs";
import { WebIO, type Document } from "@gltf-transform/core";
import { EXTMeshGPUInstancing } from "@gltf-transform/extensions";
import { expect, test, vi } from "vitest";
import { rounded } from "@/lib/space/vector";
import { METRES_PER_INCH } from "./shape";
import { asGlb, BOX_BOUNDS, boxDocument, boxGltf, file, open, PACKINGS, PNG } from "./testing";

const { text, buffer, texture } = await boxGltf();
const gltf = (content = text) => file("car.gltf", content);
const edited = (changes: object) => gltf(JSON.stringify({ ...JSON.parse(text), ...changes }));
const bodyOf = (document: Document) => document.getRoot().listNodes()[0]!;

test.each(Object.entries(PACKINGS))("a %s GLB comes out in the engine's axes and inches", async (_, pack) => {
  const document = boxDocument();
  pack(document);
  const { parts, bounds, warnings } = await open(await asGlb(document));
  expect(parts.map(({ name, triangles }) => [name, triangles.length / 9])).toEqual([["Body", 12]]);
  expect(bounds.min).toEqual(BOX_BOUNDS.min.map((value) => expect.closeTo(value, 1)));
  expect(bounds.max).toEqual(BOX_BOUNDS.max.map((value) => expect.closeTo(value, 1)));
  expect(warnings).toEqual([]);
});

// The sample is `boxDocument` with orange vertices, packed by gltfpack 1.3.
test("what gltfpack -cz writes opens, with its colours", async () => {
  const packed = readFileSync(new URL("gltfpack-box.glb", import.meta.url));
  expect(packed.includes("KHR_meshopt_compression")).toBe(true);
  const { bounds, warnings, glb } = await open(file("car.glb", packed));
  expect(bounds.min).toEqual(BOX_BOUNDS.min.map((value) => expect.closeTo(value, 1)));
  expect(bounds.max).toEqual(BOX_BOUNDS.max.map((value) => expect.closeTo(value, 1)));
  expect(warnings).toEqual([]);
  const [mesh] = (await new WebIO().readBinary(glb)).getRoot().listMeshes();
  const color = mesh!.listPrimitives()[0]!.getAttribute("COLOR_0")!.getElement(0, []);
  expect(color).toEqual([1, 0.5, 0.25].map((value) => expect.closeTo(value, 1)));
});

test("separate buffers and textures are packed into the shape, whatever their folder and letter case", async () => {
  const moved = gltf(text.replace("paint.png", "..%5CMy%20Textures/Red%20Paint.PNG"));
  const { bounds, warnings, glb } = await open(file("red paint.png", PNG), buffer, moved);
  expect({ bounds, warnings }).toEqual({ bounds: BOX_BOUNDS, warnings: [] });
  expect(Buffer.from(glb).includes(Buffer.from(PNG))).toBe(true);
});

test("a missing or unreadable texture is a warning, and the model still loads", async () => {
  expect(await open(gltf(), buffer)).toMatchObject({
    bounds: BOX_BOUNDS,
    warnings: [expect.stringContaining("paint.png is missing")],
  });
  expect((await open(gltf(), buffer, file("paint.png", "<svg/>"))).warnings).toEqual([
    expect.stringContaining("paint.png is not a readable"),
  ]);
});

test("a missing or short buffer is named", async () => {
  await expect(open(gltf(), texture)).rejects.toThrow("car.gltf needs car.bin, which is missing");
  await expect(open(gltf(), file("car.bin", buffer.bytes.subarray(0, 99)))).rejects.toThrow("car.bin is cut short");
});

test("a URI is only ever the name of a given file", async ({ onTestFinished }) => {
  const fetch = vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("Nothing may be fetched."));
  onTestFinished(() => fetch.mockRestore());
  const remote = gltf(text.replaceAll('"uri":"', '"uri":"https://models.invalid/'));
  await expect(open(remote)).rejects.toThrow("needs car.bin");
  const { warnings, glb } = await open(remote, buffer);
  expect(warnings).toEqual([expect.stringContaining("paint.png is missing")]);
  expect(Buffer.from(glb).includes("models.invalid")).toBe(false);
  expect(fetch).not.toHaveBeenCalled();
});

test("empty nodes mark seats and exits through their parents, and meshes never do", async () => {
  const document = boxDocument();
  const mesh = bodyOf(document).getMesh();
  const rig = document
    .createNode("Rig")
    .setRotation([0, Math.SQRT1_2, 0, Math.SQRT1_2])
    .setScale([METRES_PER_INCH, METRES_PER_INCH, METRES_PER_INCH])
    .addChild(document.createNode("entrance_1").setTranslation([0, 0, 50]))
    .addChild(document.createNode("Empty").setExtras({ data: "seat" }).setTranslation([-10, 4, 16]))
    .addChild(document.createNode("door-left"))
    .addChild(document.createNode("Seat").setMesh(mesh));
  bodyOf(document).addChild(rig);
  const { markers } = await open(await asGlb(document));
  expect(markers.map(({ name, kind, offset }) => [name, kind, rounded(offset)])).toEqual([
    ["entrance_1", "exit", [0, 50, 0]],
    ["Empty", "seat", [10, 16, 4]],
  ]);
});

test("collision meshes are told apart, and every part gets a name of its own", async () => {
  const document = boxDocument();
  const body = bodyOf(document);
  const copy = (name: string) => document.createNode(name).setMesh(body.getMesh());
  body.addChild(copy("Body")).addChild(copy("UCX_Body"));
  body.addChild(copy("Cube").setExtras({ data: "collision" }).addChild(copy("Sphere")));
  const { parts } = await open(await asGlb(document));
  expect(Object.fromEntries(parts.map(({ name, helper }) => [name, helper]))).toEqual({
    Body: false,
    "Body 2": false,
    UCX_Body: true,
    Cube: true,
    Sphere: true,
  });
});

test("each instance of a mesh is placed", async () => {
  const document = boxDocument();
  const places = document.createAccessor("", document.getRoot().listBuffers()[0]).setType("VEC3");
  const batch = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
  batch.setAttribute("TRANSLATION", places.setArray(new Float32Array([0, 0, 0, 0, 2.54, 0])));
  bodyOf(document).setExtension("EXT_mesh_gpu_instancing", batch);
  expect((await open(await asGlb(document))).bounds.max).toEqual([100, 36, 160]);
});

test.each([
  [{ asset: { version: "1.0" } }, "is not glTF 2.0"],
  [{ asset: undefined }, "is JSON, but not a glTF model"],
  [{ extensionsRequired: ["ACME_voxels"] }, "needs ACME_voxels"],
  [{ nodes: [{ mesh: 0, children: [0] }] }, "form a loop"],
  [{ nodes: [{}] }, "holds no triangles"],
  [{ nodes: [{ name: "Far", mesh: 0, scale: [1e30, 1, 1] }] }, '"Far" in car.gltf is too far from the origin'],
  [{ nodes: [{ name: "Far", mesh: 0, scale: [1e300, 1, 1] }] }, '"Far" has a position that is not a usable number'],
  [
    { nodes: Array.from({ length: 102 }, (_, at) => ({ children: at ? [at - 1] : [] })) },
    "car.gltf is nested more than",
  ],
  [{ asset: { version: 1 }, buffers: { car: {} } }, "is not glTF 2.0"],
  [{ buffers: [{ uri: "car.bin", byteLength: 4 }] }, "lies outside its buffer"],
  [{ accessors: [{ count: 1e9, componentType: 5126, type: "VEC3" }] }, "unpacks to more than 256 MB"],
  [{ accessors: Array(3).fill({ count: 1_500_003, componentType: 5126, type: "VEC3" }) }, "500,000 triangles"],
])("a glTF with %j is refused: %s", (changes, cause) =>
  expect(open(edited(changes), buffer, texture)).rejects.toThrow(cause),
);
