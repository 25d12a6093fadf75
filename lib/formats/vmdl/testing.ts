// Small .vmdl files for tests.
import draco from "draco3dgltf";
import { Box3, type BufferAttribute } from "three";
import { fromEngine } from "@/lib/formats/model/engine-space";
import type { ScenePart } from "@/lib/formats/model/scene";
import { memoryProject, type Project } from "@/lib/formats/project/project";
import { rounded, type Vec3 } from "@/lib/space/vector";
import { readVmdl, type GameModel } from "./read-vmdl";
import type { VmdlOptions } from "./source";

/** As ModelDoc lays it out, but for the indents. */
export function kv3(value: unknown): string {
  if (Array.isArray(value)) return `[ ${value.map((item) => `${kv3(item)}, `).join("")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, item]) => `${key} = ${kv3(item)}\n`);
  return `\n{\n${entries.join("")}}`;
}

export function node(_class: string, fields: object = {}, ...children: object[]): object {
  return { _class, ...fields, children };
}

export function list(_class: string, ...children: object[]): object {
  return { _class, children };
}

export function vmdl(...children: object[]): string {
  return `<!-- kv3 encoding:text:version{0} format:modeldoc29:version{0} -->${kv3({ rootNode: list("RootNode", ...children) })}`;
}

/** An OBJ of named meshes, each of boxes given by two corners in the engine's space. */
export function boxesObj(meshes: Record<string, [Vec3, Vec3][]>, material = "Paint.001"): string {
  const lines = Object.entries(meshes).flatMap(([name, boxes]) => [
    `o ${name}\nusemtl ${material}`,
    ...boxes.flatMap((box) => [
      ...Array.from({ length: 8 }, (_, at) => `v ${box[(at >> 1) & 1]![1]} ${box[at >> 2]![2]} ${box[at & 1]![0]}`),
      ...["0231", "4576", "0154", "2673", "0462", "1375"].map(
        (face) => `f ${[...face].map((corner) => `${Number(corner) - 8}/1`).join(" ")}`,
      ),
    ]),
  ]);
  return ["mtllib car.mtl", "vt 0 0", ...lines].join("\n");
}

/** In the engine's space: the least corner, then the greatest. */
export function boundsOf(parts: ScenePart[]): number[] {
  const bounds = new Box3();
  for (const { geometry } of parts.flatMap(({ surfaces }) => surfaces)) {
    bounds.union(new Box3().setFromBufferAttribute(geometry.getAttribute("position") as BufferAttribute));
  }
  const { min, max } = bounds.applyMatrix4(fromEngine().invert());
  return [...rounded(min.toArray()), ...rounded(max.toArray())];
}

/** Reads Assets/car.vmdl from a project of these files, whose paths are from Assets. */
export async function openVmdl(
  files: Record<string, Uint8Array | string>,
  options: Partial<VmdlOptions> = {},
): Promise<GameModel & { warnings: string[]; reads: string[] }> {
  const [warnings, reads]: [string[], string[]] = [[], []];
  const inMemory = memoryProject(Object.fromEntries(Object.entries(files).map(([path, to]) => [`Assets/${path}`, to])));
  const project: Project = { ...inMemory, read: (path) => (reads.push(path), inMemory.read(path)) };
  const model = await readVmdl("Assets/car.vmdl", project, {
    draco: () => draco.createDecoderModule(),
    warn: (sentence) => warnings.push(sentence),
    textures: false,
    ...options,
  });
  return { ...model, warnings, reads };
}
