import { expect, test } from "vitest";
import { PNG } from "@/lib/formats/model/testing";
import { boxesObj, list, node, openVmdl, vmdl } from "./testing";

// prettier-ignore
const FILES = {
  "meshes/car.obj": boxesObj({ Body: [[[0, 0, 0], [1, 1, 1]]] }, "Paint.001"),
  "meshes/car.mtl": "newmtl Paint.001\nmap_Kd C:\\Users\\ann\\own.png",
  "red.vmat": 'Layer0\n{\n\t// TextureColor "old.png"\n\tg_vColorTint "[1.0 0.5 0.0 0.0]"\n\tTextureColor "Red.png"\n}',
  "glass.vmat": '"Layer0"\r\n{\r\n\t"F_TRANSLUCENT"\t"1"\r\n\t"TextureColor"\t"[0 0 1 0]"\r\n}',
  "red.png": PNG,
};

async function open(group, files = {}, textures = true) {
  const text = vmdl(
    list("RenderMeshList", node("RenderMeshFile", { filename: "meshes/car.obj" })),
    list("MaterialGroupList", node("DefaultMaterialGroup", group)),
  );
  const model = await openVmdl({ ...FILES, "car.vmdl": text, ...files }, { textures });
  return { ...model, ...model.parts[0]!.surfaces[0]! };
}
const remap = (from, to = "red.vmat") => ({ remaps: [{ from, to }] });

test.each(["paint.vmat", "paint.001.vmat", "cars/paint.vmat", ""])(
  "a remap from %j gives texture and tint",
  async (from) => {
    const { paint, geometry, warnings } = await open(remap(from));
    expect(paint).toMatchObject({ image: { bytes: PNG }, color: [1, expect.closeTo(0.214), 0] });
    expect(geometry.hasAttribute("uv")).toBe(true);
    expect(warnings).toEqual([]);
  },
);

test("a project's own shader may call its texture Color", async () => {
  const { paint } = await open(remap("paint.vmat"), { "red.vmat": 'Layer0\n{\n\tColor "red.png"\n}' });
  expect(paint.image?.bytes).toEqual(PNG);
});

test("the global default overrides the remaps", async () => {
  const { paint } = await open({
    ...remap("paint.vmat"),
    use_global_default: true,
    global_default_material: "glass.vmat",
  });
  expect(paint).toMatchObject({ image: null, color: [0, 0, 1], alphaMode: "BLEND" });
});

test("with no remap, a .vmat of the material's name counts, and else the mesh's own texture", async () => {
  expect((await open({}, { "meshes/paint.vmat": FILES["red.vmat"] })).paint.name).toBe("paint.vmat");
  const { paint, warnings } = await open(remap("other.vmat"), { "meshes/Textures/own.png": PNG });
  expect(paint).toMatchObject({ name: "Paint.001", image: { bytes: PNG } });
  expect(warnings).toEqual([]);
});

test("what is missing or unreadable makes one warning, and the shape still shows", async () => {
  const lost = await open(remap("paint.vmat", "gone.vmat"));
  expect(lost.warnings).toEqual([expect.stringContaining("are plain: gone.vmat and own.png are missing")]);
  const damaged = await open(remap("paint.vmat"), { "red.png": "junk" });
  expect(damaged.paint.image).toBeNull();
  expect(damaged.warnings).toEqual([expect.stringContaining("red.png is missing")]);
});

test("without textures, no material or image is read or missed", async () => {
  const { reads, warnings } = await open(remap("paint.vmat"), {}, false);
  expect(reads).toEqual(["Assets/car.vmdl", "Assets/meshes/car.obj"]);
  expect(warnings).toEqual([]);
});
