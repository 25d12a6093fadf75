import { readdir, realpath } from "node:fs/promises";
import path from "node:path";
import { bestMatch, type ModelFile } from "@/lib/formats/model/files";
import { importModel, type ImportedModel } from "@/lib/formats/model/import-model";
import { checkFileSizes } from "@/lib/formats/model/limits";
import { readShape } from "@/lib/formats/model/read-shape";
import type { Shape } from "@/lib/formats/model/shape";
import { readInput } from "./files";

/** How many of a reference's last folders and names are looked at. */
const DEEPEST = 8;

/** Follows names down from a folder in any letter case, as the Windows machine that wrote them would. */
async function follow(folder: string, names: string[]): Promise<string | undefined> {
  const [name, ...rest] = names;
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const entry = entries.find((each) => each.name === name) ?? bestMatch(entries, name!);
  if (rest.length === 0) return entry?.isFile() ? path.join(folder, entry.name) : undefined;
  return entry?.isDirectory() ? follow(path.join(folder, entry.name), rest) : undefined;
}

/**
 * Exporters write their own machine's paths, so the longest ending that exists wins. A listing holds no "..", and
 * links are not followed, so a reference never leads out of the model's folder.
 */
async function locate(folder: string, reference: string): Promise<string | undefined> {
  const names = reference.split(/[\\/]+/).slice(-DEEPEST);
  for (let start = 0; start < names.length; start++) {
    const found = await follow(folder, names.slice(start));
    if (found) return found;
  }
  return undefined;
}

/** Imports a model from disk, with the buffers, materials and textures that it names. */
export async function readShapeFile(file: string): Promise<ImportedModel & { shape: Shape }> {
  const sizes = new Map<string, number>();
  async function read(name: string): Promise<ModelFile> {
    const bytes = await readInput(name, (size) => {
      checkFileSizes(Array.from(sizes.set(name, size), ([name, size]) => ({ name: path.basename(name), size })));
    });
    return { name, bytes };
  }

  const main = await read(file);
  const folder = path.dirname(await realpath(file));
  const companions = new Map<string, Promise<ModelFile>>();
  const model = await importModel([main], {
    draco: async () => (await import("draco3dgltf")).default.createDecoderModule(),
    async find(reference) {
      const name = await locate(folder, reference);
      if (name && !companions.has(name)) companions.set(name, read(name));
      return name === undefined ? undefined : companions.get(name);
    },
  });
  return { ...model, shape: await readShape(model.glb) };
}
