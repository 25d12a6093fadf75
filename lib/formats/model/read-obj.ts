import { MTLLoader } from "three/examples/jsm/loaders/MTLLoader.js";
import { OBJLoader } from "three/examples/jsm/loaders/OBJLoader.js";
import { baseName } from "./files";
import { checkCount } from "./limits";
import { damaged, ModelError } from "./model-error";
import { usableImage, type Reading } from "./reading";
import type { Scene } from "./scene";
import { flattenObject, offlineManager, quietly } from "./three-scene";

/** Parses no number, so that an oversized file is refused quickly. */
function checkSize(file: string, text: string): void {
  let triangles = 0;
  let groups = 0;
  for (const [statement] of text.matchAll(/^[fog] .*/gm)) {
    if (statement[0] === "f") checkCount(file, "triangles", (triangles += statement.trimEnd().split(" ").length - 3));
    else checkCount(file, "nodes", ++groups);
  }
}

/** OBJ has no header and no end, so its statements are all there is to judge it by. The loader skips bad ones. */
function checkStatements(file: string, text: string): void {
  let vertices = 0;
  for (const { 0: statement, 1: keyword, 2: rest = "", index } of text.matchAll(/^([vf]) (.*)/gm)) {
    const values = rest.trim().split(" ");
    const sound =
      keyword === "v"
        ? values.every((value) => Number.isFinite(Number(value)))
        : values.every((value) => parseInt(value) !== 0 && Math.abs(parseInt(value)) <= vertices);
    if (values.length < 3 || !sound) {
      const line = text.slice(0, index).split("\n").length;
      const fault = keyword === "v" ? "three numbers, with points for decimals" : "three of the vertices before it";
      throw damaged(file, `line ${line} ("${statement.slice(0, 40).trim()}") needs ${fault}`);
    }
    if (keyword === "v") vertices++;
  }
  if (vertices === 0) throw new ModelError(`${file} is not an OBJ model: it has no vertices.`);
  if (!/^f /m.test(text))
    throw new ModelError(`${file} has vertices but no faces. It may be cut short: export it again.`);
}

/** The loaders expect single spaces, one statement to a line, and no comment after numbers. A name may hold a "#". */
function statementsOf(bytes: Uint8Array): string {
  return new TextDecoder()
    .decode(bytes)
    .replace(/\r\n?/g, "\n")
    .replaceAll("\\\n", " ")
    .replace(/[^\S\n]{2,}|[^\S\n ]/g, " ")
    .replace(/^ /gm, "")
    .replace(/#(?<=^(?:v[tn]?|f) [^#\n]*#).*/gm, "");
}

async function materialLibraries(text: string, { find, warn }: Reading): Promise<string> {
  const libraries: string[] = [];
  for (const line of new Set(Array.from(text.matchAll(/^mtllib (.+)/gm), (match) => match[1]!.trim()))) {
    // One line may list several libraries, and a name may hold spaces.
    for (const name of line.split(/(?<=\.mtl) /i)) {
      const library = await find(name);
      if (library) libraries.push(statementsOf(library.bytes));
      else warn(`${baseName(name)} is missing, so the model is plain. Add it to the model's files to see its colours.`);
    }
  }
  return libraries.join("\n");
}

export async function readObj(bytes: Uint8Array, reading: Reading): Promise<Scene> {
  const text = statementsOf(bytes);
  checkSize(reading.file, text);
  checkStatements(reading.file, text);
  const materials = new MTLLoader(offlineManager()).parse(await materialLibraries(text, reading), "");
  // One loose edge or point would make the loader take its whole object for lines.
  const faces = text.replace(/^[lp] .*/gm, "");
  const model = quietly(() => new OBJLoader().setMaterials(materials).parse(faces));
  return flattenObject(model, reading.file, async (reference) =>
    usableImage(reference, (await reading.find(reference))?.bytes, reading),
  );
}
