import { realpath } from "node:fs/promises";
import path from "node:path";
import type { DecoderModule } from "draco3dgltf";
import { extensionOf, type ModelFile } from "@/lib/formats/model/files";
import { importModel, packShape } from "@/lib/formats/model/import-model";
import { checkFileSizes } from "@/lib/formats/model/limits";
import { readShape } from "@/lib/formats/model/read-shape";
import type { Shape } from "@/lib/formats/model/shape";
import { buildPrefab, buildVmdl, type BuiltModel } from "@/lib/formats/project/build-model";
import { matchingByEnding, openProject } from "@/lib/formats/project/project";
import { diskFolder, projectOfFile } from "./disk-project";
import { checkInput, readInput } from "./files";
import { openPrefabFile } from "./prefab-files";

export interface ShapeFile {
  glb: Uint8Array;
  shape: Shape;
  /** Whether the engine decides its size and axes, so that there is nothing to guess. */
  isAsInGame: boolean;
  warnings: string[];
}

export async function loadDraco(): Promise<DecoderModule> {
  return (await import("draco3dgltf")).default.createDecoderModule();
}

/** A mesh with the buffers, materials and textures that it names, from in and under its own folder. */
async function readMesh(file: string): Promise<Omit<ShapeFile, "shape">> {
  const sizes = new Map<string, number>();
  async function read(name: string): Promise<ModelFile> {
    const bytes = await readInput(name, (size) => {
      checkFileSizes(Array.from(sizes.set(name, size), ([name, size]) => ({ name: path.basename(name), size })));
    });
    return { name, bytes };
  }

  const main = await read(file);
  const folder = path.dirname(await realpath(file));
  const beside = matchingByEnding(openProject(diskFolder(folder)));
  const companions = new Map<string, Promise<ModelFile>>();
  const { glb, needsVmdl, warnings } = await importModel([main], {
    draco: loadDraco,
    async find(reference) {
      const name = await beside.find(reference);
      if (name && !companions.has(name)) companions.set(name, read(path.join(folder, name)));
      return name === undefined ? undefined : companions.get(name);
    },
  });
  return { glb, isAsInGame: needsVmdl, warnings };
}

async function build(file: string): Promise<BuiltModel> {
  const options = { draco: loadDraco, textures: true };
  if (extensionOf(file) === ".vmdl") {
    await checkInput(file);
    const { project, path } = await projectOfFile(file);
    return buildVmdl(path, project, options);
  }
  const { prefab, project } = await openPrefabFile(file);
  const built = await buildPrefab(prefab, project, options);
  return { ...built, warnings: [...prefab.warnings, ...built.warnings] };
}

async function readProjectFile(file: string): Promise<Omit<ShapeFile, "shape">> {
  const { scene, warnings } = await build(file);
  if (scene.parts.length === 0) throw new Error([`${file} has nothing that can be shown.`, ...warnings].join("\n"));
  return { glb: await packShape(path.basename(file), scene), isAsInGame: true, warnings };
}

/** Reads a mesh, a .vmdl or a prefab from disk. */
export async function readShapeFile(file: string): Promise<ShapeFile> {
  const model = await ([".vmdl", ".prefab"].includes(extensionOf(file)) ? readProjectFile(file) : readMesh(file));
  return { ...model, shape: await readShape(model.glb) };
}
