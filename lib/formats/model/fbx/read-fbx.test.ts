import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { rounded } from "@/lib/space/vector";
import { sharedIsMissing, sharedPath } from "@/lib/testing/shared";
import { ModelError } from "../model-error";
import { readModel } from "../read-model";
import type { Shape } from "../shape";
import { areaOf, BOX_BOUNDS, BOX_FBX, file, open, PNG } from "../testing";
import { validateShape } from "../validate-shape";

const properties = (values: Record<string, string | number>) =>
  `Properties70: {\n${Object.entries(values)
    .map(([name, value]) => `P: "${name}", "", "", "",${value}\n`)
    .join("")}}\n`;
const model = (id: number, values = {}) => `Model: ${id}, "Model::Node ${id}", "Mesh" {\n${properties(values)}}\n`;
const array = (name: string, values: string) => `${name}: *${values.split(",").length} {\na: ${values}\n}\n`;
const geometry = (vertices = "1,0,0, 0,2,0, 0,0,3", corners = "0,1,-3", layers = "") =>
  `Geometry: 1, "Geometry::Hull.001", "Mesh" {\n${array("Vertices", vertices)}${array("PolygonVertexIndex", corners)}${layers}}\n`;

/** Each link is "from,to", with a property's name after them where it has one. */
function fbx(objects: string, links = ["1,2"], header = {}) {
  const connections = links.map((link) => `C: "${link.includes('"') ? "OP" : "OO"}",${link}\n`).join("");
  const text = `GlobalSettings: {\n${properties(header)}}\nObjects: {\n${objects}}\nConnections: {\n${connections}}\n`;
  return file("car.fbx", text);
}

const sceneOf = ({ name, bytes }: ReturnType<typeof file>) =>
  readModel(bytes, { file: name, find: () => undefined, draco: () => Promise.reject(), warn: () => {} });

/** The distinct vertices in the file's own axes, in order. */
function verticesOf({ parts }: Shape) {
  const vertices = parts.flatMap(({ triangles }) =>
    Array.from({ length: triangles.length / 3 }, (_, at) =>
      [1, 2, 0].map((axis) => Math.round(triangles[at * 3 + axis]! * 100) / 100).join(),
    ),
  );
  return [...new Set(vertices)].sort();
}

test.each([
  ["turned about X and then Z", { "Lcl Rotation": "90,0,90" }, "0,1,0 0,0,2 3,0,0"],
  ["turned about Z and then X", { "Lcl Rotation": "90,0,90", RotationOrder: 5 }, "0,0,1 -2,0,0 0,-3,0"],
  ["turned about a pivot", { "Lcl Rotation": "0,0,90", RotationPivot: "1,0,0" }, "1,0,0 -1,-1,0 1,-1,3"],
  ["scaled about a pivot", { "Lcl Scaling": "2,2,2", ScalingPivot: "1,0,0" }, "1,0,0 -1,4,0 -1,0,6"],
  ["turned before and after", { PreRotation: "0,0,90", PostRotation: "90,0,0" }, "0,1,0 0,0,-2 -3,0,0"],
  ["with its rotation space off", { PreRotation: "0,0,90", RotationActive: 0 }, "1,0,0 0,2,0 0,0,3"],
])("a node is placed when %s", async (_, values, expected) => {
  expect(verticesOf(await open(fbx(geometry() + model(2, values))))).toEqual(expected.split(" ").sort());
});

test.each([
  [0, "10,2,0 8,0,0 10,0,3"],
  [1, "10,1,0 6,0,0 10,0,3"],
  [2, "10,1,0 8,0,0 10,0,3"],
])("a turned child takes its parent's scale as InheritType %i says", async (InheritType, expected) => {
  const parent = model(3, { "Lcl Scaling": "2,1,1", GeometricTranslation: "9,9,9" });
  const child = model(2, { "Lcl Translation": "5,0,0", "Lcl Rotation": "0,0,90", InheritType });
  expect(verticesOf(await open(fbx(geometry() + parent + child, ["1,2", "2,3"])))).toEqual(expected.split(" ").sort());
});

test("each instance has its own geometric transform, and the geometry's name", async () => {
  const instances = fbx(geometry() + model(2, { GeometricScaling: "2,2,2" }) + model(3), ["1,2", "1,3"]);
  expect(verticesOf(await open(instances))).toEqual(["0,0,3", "0,0,6", "0,2,0", "0,4,0", "1,0,0", "2,0,0"]);
  expect((await sceneOf(instances)).parts.map(({ name, meshName }) => [name, meshName])).toEqual([
    ["Node 2", "Hull.001"],
    ["Node 3", "Hull.001"],
  ]);
});

test("a geometry with no name takes its node's", async () => {
  expect((await sceneOf(file("car.fbx", BOX_FBX))).parts[0]!.meshName).toBe("Body");
});

test("nodes that connections cannot tell apart give a warning", async () => {
  expect((await open(fbx(geometry() + model(2) + model(2)))).warnings).toEqual([expect.stringContaining('"Node 2"')]);
});

test("a Z-up file is turned upright, with its bones", async () => {
  const header = { UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 };
  const upright = fbx(geometry() + model(2) + model(3, { "Lcl Translation": "1,2,3" }), ["1,2"], header);
  expect(verticesOf(await open(upright))).toEqual(["0,0,-2", "0,3,0", "1,0,0"]);
  const bone = (await sceneOf(upright)).bones!.get("Node 3")!;
  expect(rounded(new Vector3().setFromMatrixPosition(bone).toArray())).toEqual([1, 3, -2]);
});

test("a skinned mesh stands where it was bound, wherever its node and bones have gone since", async () => {
  const moved = (name: string, by: string) => array(name, `1,0,0,0, 0,1,0,0, 0,0,1,0, ${by},1`);
  const skin = `Deformer: 4, "Deformer::", "Skin" {\n}\nDeformer: 5, "SubDeformer::", "Cluster" {
    ${moved("Transform", "-4,0,0")}${moved("TransformLink", "14,0,0")}}\n`;
  const posed = model(2, { "Lcl Translation": "0,50,0" }) + model(3, { "Lcl Translation": "0,0,70" });
  const shape = await open(fbx(geometry() + posed + skin, ["1,2", "4,1", "5,4", "3,5"]));
  expect(verticesOf(shape)).toEqual(["10,0,3", "10,2,0", "11,0,0"]);
});

test("a mesh that hangs on a bone stands where that bone was bound", async () => {
  const link = array("TransformLink", "1,0,0,0, 0,1,0,0, 0,0,1,0, 14,0,0,1");
  const cluster = `Deformer: 5, "SubDeformer::", "Cluster" {\n${link}}\n`;
  const posed = model(2, { "Lcl Translation": "0,50,0" }) + model(3, { "Lcl Translation": "0,0,70" });
  const shape = await open(fbx(geometry() + posed + cluster, ["1,2", "2,3", "3,5"]));
  expect(verticesOf(shape)).toEqual(["14,50,3", "14,52,0", "15,50,0"]);
});

test("a concave face keeps its hollow and its front, whichever way it faces", async () => {
  for (const [corners, front] of [
    ["0,1,2,-4", 1],
    ["2,1,0,-4", -1],
  ] as const) {
    const { parts } = await open(fbx(geometry("0,0,0, 2,1,0, 4,0,0, 2,3,0", corners) + model(2)));
    expect(areaOf(parts)).toBeCloseTo(4);
    const [a, b, c] = [0, 3, 6].map((at) => new Vector3().fromArray(parts[0]!.triangles, at));
    expect(Math.sign(b!.sub(a!).cross(c!.sub(a!)).x)).toBe(front);
  }
});

describe("materials", () => {
  const layers = `LayerElementMaterial: 0 {\nMappingInformationType: "ByPolygon"\n${array("Materials", "1,0")}}
    LayerElementUV: 0 {\nMappingInformationType: "ByPolygonVertex"\nReferenceInformationType: "IndexToDirect"
    ${array("UV", "0,0, 1,0.25")}${array("UVIndex", "1,0,0, 0,0,0")}}\n`;
  const painted = (content = "") =>
    fbx(
      `${geometry(undefined, "0,1,-3, 2,1,-1", layers)}${model(2)}
      Material: 3, "Material::Glass", "" {\n${properties({ DiffuseColor: "0,0,1", Opacity: 0.25 })}}
      Material: 4, "Material::Paint", "" {\n}
      Texture: 5, "Texture::", "" {\n}
      Video: 6, "Video::", "Clip" {\nRelativeFilename: "maps\\paint.png"\nContent: ${content}\n}\n`,
      ["1,2", "3,2", "4,2", '5,4,"DiffuseColor"', "6,5"],
    );

  test("go to their faces, which keep their texture's name and coordinates when it is missing", async () => {
    const { surfaces } = (await sceneOf(painted())).parts[0]!;
    expect(surfaces.map(({ paint }) => paint)).toMatchObject([
      { name: "Paint", image: null, imageName: "maps\\paint.png" },
      { name: "Glass", color: [0, 0, expect.closeTo(1)], opacity: 0.25, alphaMode: "BLEND" },
    ]);
    expect([...surfaces[0]!.geometry.getAttribute("uv").array]).toEqual([1, 0.75, 0, 1, 0, 1]);
    expect((await open(painted())).warnings).toEqual([expect.stringContaining("paint.png is missing")]);
  });

  test.each([
    ["beside the file", [painted(), file("paint.png", PNG)]],
    ["inside the file", [painted(`,\n "${Buffer.from(PNG).toString("base64")}"`)]],
  ])("take a texture from %s", async (_, files) => {
    const { warnings, glb } = await open(...files);
    expect(warnings).toEqual([]);
    expect(Buffer.from(glb).includes(Buffer.from(PNG))).toBe(true);
  });
});

/** A binary file with one mesh, whose vertices are the given compressed bytes. */
function binary(version: number, count = 0, packed = Buffer.alloc(0)) {
  const words = (...values: number[]) => Buffer.from(new Uint32Array(values).buffer);
  const vertices = Buffer.concat([Buffer.from("d"), words(count, 1, packed.length), packed]);
  const record =
    (name: string, values: Buffer, ...children: ((at: number) => Buffer)[]) =>
    (at: number) => {
      let body = Buffer.concat([Buffer.from([name.length]), Buffer.from(name), values]);
      for (const child of children) body = Buffer.concat([body, child(at + 12 + body.length)]);
      return Buffer.concat([words(at + 12 + body.length, 1, values.length), body]);
    };
  const none = Buffer.alloc(0);
  const mesh = record("Model", none, record("Vertices", vertices), record("PolygonVertexIndex", none));
  const header = Buffer.concat([Buffer.from("Kaydara FBX Binary  \0\x1a\0"), words(version)]);
  return file("car.fbx", Buffer.concat([header, record("Objects", none, mesh)(header.length), Buffer.alloc(13)]));
}

test.each([
  ["is in FBX 5 or older", binary(5800)],
  ["is in FBX 5 or older", file("car.fbx", 'FBXHeaderExtension: {\n}\nModel: "Model::Body" {\n}')],
  ["unpacks to more than 256 MB", binary(7400, 1e9)],
  ["does not unpack", binary(7400, 3, deflateSync(Buffer.alloc(1e6)))],
  ["is shorter than it says", binary(7400, 3, deflateSync(Buffer.alloc(8)))],
  [
    "has been saved as text",
    file(
      "car.fbx",
      binary(7400).bytes.map((byte) => byte || 32),
    ),
  ],
  ["is cut short", file("car.fbx", BOX_FBX.slice(0, BOX_FBX.indexOf("Connections")))],
  ['the "}" on line 4 is out of place', file("car.fbx", "Objects: {\n}\n\n}")],
  ["is nested more than 100 deep", file("car.fbx", "Objects: {\n".repeat(101))],
  ["its nodes form a loop", fbx(geometry() + model(2) + model(3), ["1,2", "2,3", "3,2"])],
  ["uses a vertex that does not exist", fbx(geometry(undefined, "0,1,-4") + model(2))],
  ["more than 500,000 triangles", fbx(geometry(undefined, `${"0,".repeat(500_002)}-1`) + model(2))],
  ["has NURBS or patch surfaces", fbx(model(2).replace("Mesh", "NurbsSurface"))],
])("an unusable FBX is refused: %s", (cause, refused) => expect(open(refused)).rejects.toThrow(cause));

test("a text FBX opens with any line ends, and with comments among its numbers", async () => {
  for (const text of [BOX_FBX.replaceAll("\n", "\r"), BOX_FBX.replace(/a: [^,]*,/g, '$& ; "1 }, Next: 2\n')]) {
    expect((await open(file("car.fbx", text))).bounds).toEqual(BOX_BOUNDS);
  }
});

describe.skipIf(sharedIsMissing)("ufbx's samples", () => {
  const sample = (name: string) => file(name, readFileSync(sharedPath("samples/ufbx", name)));

  test.each(["maya_cube_6100_binary.fbx", "maya_zero_end_7400_binary.fbx", "maya_audio_7500_binary.fbx"])(
    "%s is a unit cube",
    async (name) => {
      const { parts, bounds, warnings } = await open(sample(name));
      expect(bounds).toEqual({ min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] });
      expect(areaOf(parts)).toBeCloseTo(6);
      expect(warnings).toEqual([]);
    },
  );

  test("instances with geometric transforms stand where 3ds Max's own OBJ has them", async () => {
    const shape = await open(sample("max_geometry_transform_instances_7700_binary.fbx"));
    // The OBJ is Z-up as the FBX is, but has no header to say so.
    const text = readFileSync(sharedPath("samples/ufbx/max_geometry_transform_instances.obj"), "utf8");
    const reference = await open(
      file(
        "upright.obj",
        text.replace(/^v +(\S+) (\S+) (\S+)/gm, (_, x, y, z) => `v ${x} ${z} ${-y}`),
      ),
    );
    expect(verticesOf(shape)).toEqual(verticesOf(reference));
  });

  test("a binary file that is cut anywhere in its records says so", async () => {
    const { name, bytes } = sample("maya_cube_6100_binary.fbx");
    for (let length = 20; length < Buffer.from(bytes).lastIndexOf("Version5"); length += 97) {
      await expect(open(file(name, bytes.subarray(0, length)))).rejects.toThrow("is cut short");
    }
  });

  test("a damaged binary file gives a valid shape or a message, and never a crash", () => {
    const { name, bytes } = sample("max_geometry_transform_instances_7700_binary.fbx");
    return fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { maxLength: 6 }), async (changes) => {
        const damaged = new Uint8Array(bytes);
        for (const [at, byte] of changes) damaged[at] = byte;
        const result = await open(file(name, damaged)).catch((error: unknown) => error as ModelError);
        if (result instanceof Error) expect([result instanceof ModelError, result.cause]).toEqual([true, undefined]);
        else expect(validateShape(result.glb).triangles).toBeGreaterThan(0);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});
