import { describe, expect, test } from "vitest";
import { ModelError } from "@/lib/formats/model/model-error";
import { METRES_PER_INCH } from "@/lib/formats/model/shape";
import { BOX_FBX } from "@/lib/formats/model/testing";
import { rounded } from "@/lib/space/vector";
import { boundsOf, boxesObj, list, node, openVmdl, vmdl } from "./testing";

// prettier-ignore
const CAR = boxesObj({ "Body.001": [[[-10, -4, 1], [20, 6, 9]]], Wheel: [[[0, 0, 0], [2, 2, 2]]] });
const mesh = (fields = {}) => node("RenderMeshFile", { filename: "Car.OBJ", ...fields });
const meshes = (...nodes) => list("RenderMeshList", ...nodes);
const only = (...names) => ({ import_filter: { exclude_by_default: true, exception_list: names } });
const body = (fields = {}) => meshes(mesh({ ...only("Body_001"), ...fields }));
const open = (...nodes) => openVmdl({ "car.vmdl": vmdl(...nodes), "car.obj": CAR });
const names = ({ parts }) => parts.map(({ name }) => name);
const offsets = ({ markers }) =>
  markers.map(({ name, kind, position: [y, z, x] }) => [
    name,
    kind,
    ...rounded([x, y, z].map((metres) => metres / METRES_PER_INCH) as never),
  ]);

describe("placing", () => {
  test("a mesh is turned, then moved, then scaled", async () => {
    const model = await open(body({ import_rotation: [0, 90, 0], import_translation: [1, 0, 5], import_scale: 2 }));
    expect(boundsOf(model.parts)).toEqual([-10, -20, 12, 10, 40, 28]);
    expect(model.warnings).toEqual([]);
  });

  test("an origin is aligned by the bounds before turning, and shifted after", async () => {
    const aligned = {
      align_origin_x_type: "BoundsMin",
      align_origin_y_type: "BoundsCenter",
      align_origin_z_type: "BoundsMax",
    };
    expect(boundsOf((await open(body(aligned))).parts)).toEqual([0, -5, -8, 30, 5, 0]);
    const turned = await open(body({ ...aligned, import_rotation: [0, 90, 0] }));
    expect(boundsOf(turned.parts)).toEqual([4, -11, -8, 14, 19, 0]);
  });

  test("modifiers apply in order, to meshes, colliders and attachments", async () => {
    const model = await open(
      body(),
      list("PhysicsShapeList", node("PhysicsShapeSphere", { radius: 1 })),
      list("AttachmentList", node("Attachment", { name: "seat", relative_origin: [1, 2, 3] })),
      list(
        "ModelModifierList",
        node("ModelModifier_Translate", { translation: [5, 0, 0] }),
        node("ModelModifier_ScaleAndMirror", { scale: 2, mirror_x: true }),
      ),
    );
    expect(boundsOf(model.parts)).toEqual([-50, -8, 2, 10, 12, 18]);
    expect(boundsOf(model.colliders)).toEqual([-12, -2, -2, -8, 2, 2]);
    expect(offsets(model)).toEqual([["seat", "seat", -12, 4, 6]]);
  });

  test("a mesh and an attachment hang on the model's own bones", async () => {
    const bones = node(
      "Bone",
      { name: "root", angles: [0, 90, 0] },
      node("Bone", { name: "Cab", origin: [100, 0, 0] }),
    );
    const model = await open(
      list("Skeleton", bones),
      body({ parent_bone: "cab" }),
      list(
        "AttachmentList",
        node("Attachment", { name: "exit", parent_bone: "cab", relative_origin: [1, 0, 0] }),
        node("Attachment", { name: "exhaust" }),
      ),
    );
    expect(boundsOf(model.parts)).toEqual([-6, 90, 1, 4, 120, 9]);
    expect(offsets(model)).toEqual([["exit", "exit", 0, 101, 0]]);
  });

  test("an attachment follows an imported bone's own axes, unscaled", async () => {
    const file = mesh({ filename: "car.fbx", import_scale: 2 });
    const exit = node("Attachment", { name: "exit", parent_bone: "Driver_seat", relative_origin: [30, 0, 0] });
    const model = await openVmdl({
      "car.vmdl": vmdl(meshes(file, file), list("AttachmentList", exit)),
      "car.fbx": BOX_FBX,
    });
    expect(offsets(model)).toEqual([
      ["Driver seat", "seat", 20, 32, 8],
      ["exit", "exit", 20, 62, 8],
    ]);
  });

  test("primitives are drawn", async () => {
    const box = node("RenderPrimitiveBox", { dimensions: [2, 4, 6], origin: [10, 0, 0], angles: [0, 90, 0] });
    expect(boundsOf((await open(meshes(box))).parts)).toEqual([8, -1, -3, 12, 1, 3]);
  });

  test.each([
    [body({ parent_bone: "lost" }), 'bone "lost"'],
    [body({ align_origin_x_type: "Mean" }), '"Mean"'],
    [list("ModelModifierList", node("ModelModifier_Twist")), "ModelModifier_Twist"],
  ])("what is not known is said to be assumed (%#)", async (part, subject) => {
    expect((await open(part)).warnings).toEqual([expect.stringMatching(`${subject}.* assumed`)]);
  });
});

describe("choosing", () => {
  test("folders count; disabled nodes and break pieces do not", async () => {
    const model = await open(
      meshes(list("Folder", mesh(only("Wheel"))), node("Folder", { disabled: true }, mesh()), mesh({ disabled: true })),
      list("BreakPieceList", list("BreakPieceEmbedded", meshes(mesh()))),
    );
    expect(names(model)).toEqual(["Wheel"]);
  });

  test("a filter can leave meshes out, and says when it leaves none", async () => {
    expect(names(await open(meshes(mesh({ import_filter: { exception_list: ["wheel"] } }))))).toEqual(["Body.001"]);
    expect((await open(meshes(mesh(only("Gone"))))).warnings).toEqual([expect.stringContaining("keeps none")]);
  });

  const sets = (type, ...lists) => lists.map((listed) => node(type, { meshes: listed }));
  const named = (...all) => meshes(...all.map((name) => node("RenderPrimitiveSphere", { name, radius: 1 })));

  test.each([
    [undefined, ["cab", "roof"]],
    [2n ** 64n - 1n, ["cab", "roof"]],
    [0b11010n, ["cab", "rack", "siren"]],
    [0b10110n, ["cab", "rack"]],
  ])("body groups %s at the finest level show %j", async (bodyGroups, shown) => {
    const text = vmdl(
      named("cab", "cab_far", "roof", "rack", "siren"),
      list("LODGroupList", ...sets("LODGroup", ["cab", "roof"], ["cab_far", "roof"])),
      list(
        "BodyGroupList",
        list("BodyGroup", ...sets("BodyGroupChoice", ["Roof"], ["rack"])),
        list("BodyGroup", ...sets("BodyGroupChoice", [], ["siren"])),
      ),
    );
    expect(names(await openVmdl({ "car.vmdl": text }, { bodyGroups }))).toEqual(shown);
  });
});

describe("other files", () => {
  const prefab = (target_file) => node("Prefab", { target_file });

  test("an included file adds its nodes, at the top or inside a list, and each file is read once", async () => {
    const model = await openVmdl({
      "car.vmdl": vmdl(prefab("body.vmdl_prefab"), meshes(prefab("body.vmdl_prefab"))),
      "body.vmdl_prefab": vmdl(body()),
      "car.obj": CAR,
    });
    expect(names(model)).toEqual(["Body.001", "Body.001"]);
    expect(model.reads).toEqual(["Assets/car.vmdl", "Assets/body.vmdl_prefab", "Assets/car.obj"]);
  });

  test("a circle of includes is cut", async () => {
    const model = await openVmdl({
      "car.vmdl": vmdl(prefab("a.vmdl"), body()),
      "a.vmdl": vmdl(prefab("CAR.vmdl")),
      "car.obj": CAR,
    });
    expect(names(model)).toEqual(["Body.001"]);
    expect(model.warnings).toEqual([expect.stringMatching("Assets/a.vmdl names .* includes itself")]);
  });

  test("includes that double at each step are refused", async () => {
    const step = (next) => vmdl(prefab(`${next}.vmdl`), prefab(`${next}.vmdl`));
    const files = Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`${at}.vmdl`, step(at + 1)]));
    await expect(openVmdl({ ...files, "car.vmdl": step(0) })).rejects.toThrow("more than 500 includes");
  });

  test("a mesh that is named past the limit of parts is refused", async () => {
    await expect(open(meshes(...Array(1001).fill(mesh())))).rejects.toThrow("more than 2,000 parts");
  });

  test("a model with no meshes is assumed to look like its base", async () => {
    const text = '{ rootNode = { _class = "RootNode" base_model_name = "base.vmdl" } }';
    const model = await openVmdl({ "car.vmdl": text, "base.vmdl": vmdl(body()), "car.obj": CAR });
    expect(names(model)).toEqual(["Body.001"]);
    expect(model.warnings).toEqual([expect.stringContaining("assumed to look like its base")]);
  });

  test.each([
    ["door.dmx", "door.dmx is neither FBX nor OBJ"],
    ["gone.fbx", "gone.fbx, which is not in the project"],
    ["../../car.obj", "which is not in the project"],
    ["lfs.fbx", "Git LFS pointer"],
    ["junk.fbx", "junk.fbx"],
  ])("%s is named once, and the rest still shows", async (filename, cause) => {
    const model = await openVmdl({
      "car.vmdl": vmdl(meshes(mesh({ filename }), mesh({ filename })), body()),
      ...{
        "car.obj": CAR,
        "door.dmx": "dmx",
        "lfs.fbx": "version https://git-lfs.github.com/spec/v1",
        "junk.fbx": "junk",
      },
    });
    expect(names(model)).toEqual(["Body.001"]);
    expect(model.warnings).toEqual([expect.stringMatching(`^Assets/car.vmdl names .*${cause}`)]);
  });
});

test("a byte order mark and Windows line ends change nothing", async () => {
  const model = await openVmdl({ "car.vmdl": `\uFEFF${vmdl(body()).replaceAll("\n", "\r\n")}`, "car.obj": CAR });
  expect(boundsOf(model.parts)).toEqual([-10, -4, 1, 20, 6, 9]);
});

test.each([
  ["is empty", " \n"],
  ["is not UTF-8 text", Buffer.from(vmdl(), "utf16le")],
  ["Git LFS pointer", "version https://git-lfs.github.com/spec/v1"],
  ["has no RootNode", "{ m_meshList = {} }"],
  ["the limit is 4 MB", " ".repeat(5e6)],
  ["import_scale of a RenderMeshFile must be a number", vmdl(body({ import_scale: "2" }))],
  ["import_rotation of a RenderMeshFile must be three numbers", vmdl(body({ import_rotation: [0, 1e99, 0] }))],
])("a .vmdl that cannot be read says: %s", async (cause, text) => {
  const context = openVmdl({ "car.vmdl": text, "car.obj": CAR });
  await expect(context).rejects.toThrow(ModelError);
  await expect(context).rejects.toThrow(cause);
});
