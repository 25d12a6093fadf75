import { MAIN_FILE_EXTENSIONS } from "./limits";
import { ModelError } from "./model-error";

export interface ModelFile {
  /** A file's name, or its path inside a dropped folder. */
  name: string;
  bytes: Uint8Array;
}

/** Finds the file that a model refers to. This is a reader's only way to other files. */
export type FindFile = (reference: string) => ModelFile | undefined | Promise<ModelFile | undefined>;

export function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1)!;
}

export function extensionOf(path: string): string {
  return /\.[^.]*$/.exec(baseName(path))?.[0].toLowerCase() ?? "";
}

/** A reference's folders and name, last first, without what differs between machines. */
function segments(path: string): string[] {
  return path.normalize().toLowerCase().split(/[\\/]/).reverse();
}

/** Exporters write their own machine's paths and a drop loses folders, so the longest shared ending wins. */
export function bestMatch<File extends { name: string }>(files: readonly File[], reference: string): File | undefined {
  const wanted = segments(reference);
  let best: File | undefined;
  let bestLength = 0;
  for (const file of files) {
    const actual = segments(file.name);
    let length = 0;
    while (length < actual.length && actual[length] === wanted[length]) length++;
    if (length > bestLength) [best, bestLength] = [file, length];
  }
  return best;
}

/** The file to open, and the other models among the files. Formats that keep more come first. */
export function chooseMainFile(files: readonly ModelFile[]): [main: ModelFile, ...others: ModelFile[]] {
  const [main, ...others] = MAIN_FILE_EXTENSIONS.flatMap((extension) =>
    files.filter((file) => extensionOf(file.name) === extension),
  );
  if (main) return [main, ...others];
  const subject = files.length === 1 ? `${baseName(files[0]!.name)} is not` : "None of these files is";
  const compiled = files.some((file) => extensionOf(file.name).startsWith(".vmdl"));
  const advice = compiled ? "Choose the FBX or OBJ that it was made from." : "Choose a GLB, glTF, FBX or OBJ file.";
  throw new ModelError(`${subject} a model that Motorpool reads. ${advice}`);
}

/** "car_police" is "Car police". */
export function nameFromStem(stem: string): string {
  const words = stem.replace(/[-_\s]+/g, " ").trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
