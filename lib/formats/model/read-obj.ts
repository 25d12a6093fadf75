import { MTLLoader } from "three/examples/jsm/loaders/MTLLoader.js";
import { OBJLoader } from "three/examples/jsm/loaders/OBJLoader.js";
import { baseName } from "./files";
import { checkCount } from "./limits";
import { damaged, ModelError } from "./model-error";
import { objScene, offlineManager, quietly } from "./obj-scene";
import type { ReadContext } from "./read-context";
import type { Scene } from "./scene";
import { triangulate } from "./triangulate";

/** Parses no number, so that an oversized file is refused quickly. */
function checkSize(file: string, text: string): void {
  let triangles = 0;
  let groups = 0;
  for (const [statement] of text.matchAll(/^[fog] .*/gm)) {
    if (statement[0] === "f") checkCount(file, "triangles", (triangles += statement.trimEnd().split(" ").length - 3));
    else checkCount(file, "nodes", ++groups);
  }
}

/**
 * Checks vertices and faces, and cuts the faces into triangles. OBJ has no header and no end, so its statements are
 * all there is to judge it by. The loader would skip bad ones, and fill the hollows of a concave face.
 */
function withTriangles(file: string, text: string): string {
  const positions: number[] = [];
  return text.replace(/^([vf]) (.*)/gm, (statement, keyword: string, rest: string, index: number) => {
    const line = (): string => `line ${text.slice(0, index).split("\n").length} ("${statement.slice(0, 40).trim()}")`;
    const values = rest.trim().split(" ");
    if (keyword === "v") {
      const numbers = values.map(Number);
      if (numbers.length < 3 || !numbers.every(Number.isFinite)) {
        throw damaged(file, `${line()} needs three numbers, with points for decimals`);
      }
      positions.push(...numbers.slice(0, 3));
      return statement;
    }
    const count = positions.length / 3;
    const vertices = values.map((value) => parseInt(value)).map((number) => (number < 0 ? count + number : number - 1));
    if (vertices.length < 3 || !vertices.every((vertex) => vertex >= 0 && vertex < count)) {
      throw new ModelError(`In ${file}, ${line()} needs three of the vertices before it. Export it again.`);
    }
    if (vertices.length === 3) return statement;
    return triangulate(file, positions, vertices)
      .map((place, at) => `${at % 3 === 0 ? "\nf" : ""} ${values[place]}`)
      .join("");
  });
}

function withoutFaces(file: string, text: string): ModelError {
  if (!/^v /m.test(text)) return new ModelError(`${file} is not an OBJ model saved as UTF-8: no vertices were found.`);
  if (/^(l|p|curv2?|surf) /m.test(text)) {
    return new ModelError(`${file} has only points, lines or curved surfaces. Export it as polygons.`);
  }
  return new ModelError(`${file} has vertices but no faces. It is a cloud of points, or cut short: export it again.`);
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

async function materialLibraries(text: string, { find, warn, warnOfColors = warn }: ReadContext): Promise<string> {
  const libraries: string[] = [];
  for (const line of new Set(Array.from(text.matchAll(/^mtllib (.+)/gm), (match) => match[1]!.trim()))) {
    // One line may list several libraries, and a name may hold spaces.
    for (const name of line.split(/(?<=\.mtl) /i)) {
      const library = await find(name);
      if (library) libraries.push(statementsOf(library.bytes));
      else
        warnOfColors(
          `${baseName(name)} is missing, so the model is plain. Add it to the model's files to see its colours.`,
        );
    }
  }
  return libraries.join("\n");
}

export async function readObj(bytes: Uint8Array, context: ReadContext): Promise<Scene> {
  const text = statementsOf(bytes);
  checkSize(context.file, text);
  const triangles = withTriangles(context.file, text);
  if (!/^f /m.test(text)) throw withoutFaces(context.file, text);
  const materials = new MTLLoader(offlineManager()).parse(await materialLibraries(text, context), "");
  // One loose edge or point would make the loader take its whole object for lines.
  const faces = triangles.replace(/^[lp] .*/gm, "");
  const model = quietly(() => new OBJLoader().setMaterials(materials).parse(faces));
  return objScene(model, context);
}
