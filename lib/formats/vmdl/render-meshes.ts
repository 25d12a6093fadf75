import { Matrix4, type BufferGeometry } from "three";
import { transformMarker } from "@/lib/formats/model/engine-space";
import { checkCount } from "@/lib/formats/model/limits";
import { PLAIN_PAINT } from "@/lib/formats/model/scene";
import { boxSolid, sphereSolid } from "@/lib/formats/model/solids";
import { ZERO } from "@/lib/space/vector";
import { placer, type Build } from "./build";
import type { Fields } from "./fields";
import type { MeshFile } from "./mesh-files";
import type { ModelNode } from "./nodes";
import { importMatrix, moved } from "./placement";

const IMPORT_KEYS = { translation: "import_translation", rotation: "import_rotation" };

const PRIMITIVES = new Map<string, (node: Fields) => BufferGeometry>([
  ["RenderPrimitiveBox", (node) => boxSolid(ZERO, node.vector("dimensions"))],
  ["RenderPrimitiveSphere", (node) => sphereSolid(ZERO, node.number("radius", 0))],
  ["RenderPrimitivePlane", (node) => boxSolid(ZERO, [node.number("width", 0), node.number("height", 0), 0])],
]);

/** A node's meshes as their file has them, and the matrix that takes them to the model's space. */
async function load({ type, fields }: ModelNode, build: Build): Promise<[MeshFile, Matrix4] | undefined> {
  if (type === "RenderMeshFile") {
    const file = await build.importMesh(fields);
    return file && [file, importMatrix(fields, IMPORT_KEYS, file.parts, build)];
  }
  const geometry = PRIMITIVES.get(type)?.(fields);
  if (!geometry) return void build.warn(`${fields.file} has a ${type}, which Motorpool cannot show.`);
  if (fields.number("width", 0) !== fields.number("height", 0)) {
    build.warn(`The width of a plane in ${fields.file} is assumed to run along X.`);
  }
  const name = fields.text("name") || type;
  const surfaces = [{ geometry, paint: { ...PLAIN_PAINT, name: fields.text("material_name") } }];
  const file = { path: fields.file, parts: [{ name, meshName: name, helper: false, surfaces }], markers: [] };
  return [file, moved(fields.vector("origin"), fields.vector("angles"))];
}

/** Places render meshes in the model, and adds their bones to its skeleton. */
export async function placeMeshes(nodes: ModelNode[], build: Build): Promise<MeshFile[]> {
  checkCount(build.path, "parts", nodes.length);
  const place = placer(build.path);
  const placed: MeshFile[] = [];
  for (const node of nodes) {
    const [file, local] = (await load(node, build)) ?? [];
    build.lacks.parts ||= !file;
    if (!file || !local) continue;
    const inModel = build.skeleton.parentOf(node.fields).multiply(local);
    build.skeleton.addImported(file, inModel);
    const matrix = new Matrix4().multiplyMatrices(build.modifiers, inModel);
    placed.push({
      path: file.path,
      // The game draws a render mesh whatever it is called.
      parts: file.parts.map((part) => place({ ...part, helper: false }, matrix)),
      markers: file.markers.map((marker) => transformMarker(marker, matrix)),
    });
  }
  return placed;
}
