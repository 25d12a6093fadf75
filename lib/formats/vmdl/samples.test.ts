import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sharedIsMissing, sharedPath } from "@/lib/testing/shared";
import { boundsOf, openVmdl, vmdl, list, node } from "./testing";

describe.skipIf(sharedIsMissing)("the sample project's police car", () => {
  const read = (name) => readFileSync(sharedPath("samples/project/Assets/vehicles/police", name));
  const open = (text) => {
    const files = ["car_police.fbx", "citybits_texture.png"].map((name) => [`vehicles/police/${name}`, read(name)]);
    return openVmdl({ "car.vmdl": text, ...Object.fromEntries(files) }, { textures: true });
  };

  test("has a body that is raised and doubled, in its own texture", async () => {
    const bare = await open(
      vmdl(list("RenderMeshList", node("RenderMeshFile", { filename: "vehicles/police/car_police.fbx" }))),
    );
    const raw = boundsOf(bare.parts.filter(({ meshName }) => meshName === "Cube.1022"));
    const { parts, warnings } = await open(read("police_body.vmdl"));
    expect(boundsOf(parts)).toEqual(raw.map((value, at) => expect.closeTo(2 * (value + (at % 3 === 2 ? 6.1 : 0)))));
    expect(parts.map(({ surfaces }) => surfaces[0]!.paint.image?.mimeType)).toEqual(["image/png"]);
    expect(warnings).toEqual([]);
  });

  test("has four wheels", async () => {
    const { parts, warnings } = await open(read("police_wheels.vmdl"));
    expect(parts.map(({ name }) => name)).toEqual(Array(4).fill(expect.stringContaining("wheel")));
    expect(warnings).toEqual([]);
  });
});
