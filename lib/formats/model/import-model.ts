import type { DecoderModule } from "draco3dgltf";
import { baseName, bestMatch, chooseMainFile, type FindFile, type ModelFile } from "./files";
import { checkFileSizes, megabytes, MODEL_LIMITS } from "./limits";
import { ModelError } from "./model-error";
import { readModel } from "./read-model";
import type { Scene } from "./scene";
import { writeShape } from "./write-shape";

export interface ImportProgress {
  stage: string;
  fraction: number;
}

export interface ImportOptions {
  /** Called only for a file that uses Draco. */
  draco: () => Promise<DecoderModule>;
  onProgress?: (progress: ImportProgress) => void;
  /** Where to look for buffers and textures, if not among the given files. */
  find?: FindFile;
}

export interface ImportedModel {
  /** The main file's name, without its extension. */
  name: string;
  glb: Uint8Array;
  /** Whether it was an FBX or OBJ, which the engine imports. Its .vmdl, and no guess, gives its size and axes. */
  needsVmdl: boolean;
  warnings: string[];
}

export async function packShape(file: string, scene: Scene): Promise<Uint8Array> {
  const glb = await writeShape(scene);
  if (glb.length <= MODEL_LIMITS.bytes) return glb;
  throw new ModelError(
    `${file} comes to ${megabytes(glb.length)} once unpacked, and the limit is ${megabytes(MODEL_LIMITS.bytes)}. Export a simpler version.`,
  );
}

/** Turns a model's files into a shape. Cameras, lights, animation and all maps but colour are left behind. */
export async function importModel(files: readonly ModelFile[], options: ImportOptions): Promise<ImportedModel> {
  const { draco, onProgress, find = (reference) => bestMatch(files, reference) } = options;
  checkFileSizes(files.map(({ name, bytes }) => ({ name, size: bytes.length })));
  const [main, ...others] = chooseMainFile(files);
  const file = baseName(main.name);
  const warnings = new Set<string>();
  if (others.length > 0) {
    const more = others.length > 1 ? ` and ${others.length - 1} more` : "";
    warnings.add(`These files hold several models. ${file} was opened, and not ${baseName(others[0]!.name)}${more}.`);
  }

  onProgress?.({ stage: `Reading ${file}`, fraction: 0.1 });
  const scene = await readModel(main.bytes, { file, find, draco, warn: (sentence) => warnings.add(sentence) });
  onProgress?.({ stage: "Packing the shape", fraction: 0.6 });
  const needsVmdl = /\.(fbx|obj)$/i.test(file);
  const glb = await packShape(file, { isInInches: needsVmdl, ...scene });
  onProgress?.({ stage: "Packing the shape", fraction: 1 });
  return { name: file.replace(/\.[^.]*$/, ""), glb, needsVmdl, warnings: [...warnings] };
}
