import { baseName } from "@/lib/formats/model/files";
import { megabytes } from "@/lib/formats/model/limits";
import { ModelError } from "@/lib/formats/model/model-error";
import type { Project } from "@/lib/formats/project/project";
import type { ReadContext } from "@/lib/formats/model/read-context";
import { VMDL_LIMITS } from "./limits";

export interface VmdlOptions {
  draco: ReadContext["draco"];
  warn: (sentence: string) => void;
  /** Without textures, no image or material file is read. */
  textures: boolean;
  /** A renderer's `BodyGroups`. */
  bodyGroups?: bigint;
}

/** Which side of a model has something that could not be read. */
export interface Lacks {
  parts: boolean;
  colliders: boolean;
}

/** What each step of reading a .vmdl is given. */
export interface Source extends VmdlOptions {
  path: string;
  project: Project;
  lacks: Lacks;
}

export async function readText(path: string, project: Project): Promise<string> {
  const bytes = await project.read(path);
  if (bytes.length > VMDL_LIMITS.bytes) {
    throw new ModelError(`${path} is ${megabytes(bytes.length)}, and the limit is ${megabytes(VMDL_LIMITS.bytes)}.`);
  }
  const text = new TextDecoder().decode(bytes);
  if (text.trim() === "") throw new ModelError(`${path} is empty.`);
  if (text.includes("\0")) {
    throw new ModelError(`${path} is not UTF-8 text. It must be as the editor saves it, not compiled or UTF-16.`);
  }
  if (text.startsWith("version https://git-lfs")) {
    throw new ModelError(`${path} is a Git LFS pointer, not the file itself. Run "git lfs pull" to get it.`);
  }
  return text;
}

/** For a file that the model can do without. */
export async function attempt<Result>(
  read: () => Promise<Result>,
  onFault?: (fault: ModelError) => void,
): Promise<Result | undefined> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    return void onFault?.(error);
  }
}

/** Reads the file that another names. Where that fails, the rest of the model should still show, so it only warns. */
export async function follow<Result>(
  referrer: string,
  reference: string,
  { project, warn }: Source,
  read: (path: string) => Promise<Result>,
): Promise<Result | undefined> {
  const path = await project.find(reference);
  if (!path) return void warn(`${referrer} names ${reference}, which is not in the project.`);
  return attempt(
    () => read(path),
    ({ message }) => warn(`${referrer} names a file that cannot be shown. ${message}`),
  );
}

/** Exporters write a path from the mesh, or one of their own machine, of which only the last name is of use. */
export async function findBeside(mesh: string, reference: string, project: Project): Promise<string | undefined> {
  const name = baseName(reference);
  for (const place of [reference, name, `textures/${name}`, `../textures/${name}`, `../materials/${name}`]) {
    const path = await project.find(`${mesh}/../${place}`);
    if (path) return path;
  }
  return undefined;
}

/** Remembers each key's answer, so that a file named many times is read once. */
export function once<Result>(read: (key: string) => Result): (key: string) => Result {
  const results = new Map<string, Result>();
  return (key) => (results.has(key) ? results : results.set(key, read(key))).get(key)!;
}
