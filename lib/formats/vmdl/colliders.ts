import { Matrix4, type BufferGeometry } from "three";
import { baseName } from "@/lib/formats/model/files";
import { checkCount } from "@/lib/formats/model/limits";
import { bake, PLAIN_PAINT, triangleCount, type ScenePart } from "@/lib/formats/model/scene";
import { boxSolid, capsuleSolid, cylinderSolid, hullAround, solidPart, sphereSolid } from "@/lib/formats/model/solids";
import { length, ZERO } from "@/lib/space/vector";
import { placer, type Build } from "./build";
import { elementsOf } from "./elements";
import type { Fields } from "./fields";
import type { MeshFile } from "./mesh-files";
import { listed, type ModelNode } from "./nodes";
import { importMatrix, moved } from "./placement";
import { placeMeshes } from "./render-meshes";
import { visibleMeshes } from "./visible-meshes";

const IMPORT_KEYS = { translation: "offset_origin", rotation: "offset_angles" };

const PRIMITIVES = new Map<string, (node: Fields) => BufferGeometry>([
  [
    "PhysicsShapeBox",
    (node) => bake(boxSolid(ZERO, node.vector("dimensions")), moved(node.vector("origin"), node.vector("angles"))),
  ],
  ["PhysicsShapeSphere", (node) => sphereSolid(node.vector("center"), node.number("radius", 0))],
  [
    "PhysicsShapeCapsule",
    (node) => capsuleSolid(node.vector("point0"), node.vector("point1"), node.number("radius", 0)),
  ],
  [
    "PhysicsShapeCylinder",
    (node) => cylinderSolid(node.vector("point0"), node.vector("point1"), node.number("radius", 0)),
  ],
]);

const geometriesOf = (parts: ScenePart[]): BufferGeometry[] =>
  parts.flatMap(({ surfaces }) => surfaces.map(({ geometry }) => geometry));

function solid(name: string, geometries: BufferGeometry[]): ScenePart {
  const surfaces = geometries.map((geometry) => ({ geometry, paint: PLAIN_PAINT }));
  return { name, meshName: name, helper: true, surfaces };
}

/** Points in a line have no hull, and stay as they are. */
function wrapped(part: ScenePart): ScenePart {
  try {
    const hull = hullAround(geometriesOf([part]));
    return triangleCount(hull) > 0 ? solidPart(part.name, hull) : part;
  } catch {
    return part;
  }
}

/** No compiled model was found that shows what these settings do. */
function warnOfPlacement(node: Fields, { warn }: Build): void {
  const subject = `The collision shape ${node.text("filename")} in ${node.file} is assumed`;
  const aligned = ["x", "y", "z"].some((axis) => !["", "None"].includes(node.text(`align_origin_${axis}_type`)));
  if (aligned || (length(node.vector("offset_origin")) > 0 && node.number("import_scale", 1) !== 1)) {
    warn(`${subject} to be moved as a render mesh is: first moved, then scaled.`);
  }
  if (node.text("parent_bone")) warn(`${subject} to stay where its file has it, wherever its bone is.`);
}

/** The geometries that each hull of a file goes around. */
function hullSets(node: Fields, parts: ScenePart[], { warn }: Build): BufferGeometry[][] {
  const mode = node.text("import_mode") || "SingleHull";
  if (mode === "HullPerElement") return parts.flatMap(elementsOf).map((element) => [element]);
  if (mode === "HullPerMesh") return parts.map((part) => geometriesOf([part]));
  if (mode !== "SingleHull") warn(`${node.file} makes hulls by "${mode}", which is assumed to give one hull.`);
  return [geometriesOf(parts)];
}

/** What a player collides with. */
export async function buildColliders(build: Build): Promise<ScenePart[]> {
  const { nodes, modifiers, skeleton, lacks, warn } = build;
  // A mesh is counted before it is wrapped, which is where the time goes.
  const place = placer(build.path);
  let rendered: Promise<MeshFile[]> | undefined;

  async function fromFile({ type, fields }: ModelNode): Promise<ScenePart[]> {
    const { parts } = (await build.importMesh(fields)) ?? {};
    lacks.colliders ||= !parts;
    if (!parts?.length) return [];
    warnOfPlacement(fields, build);
    const name = fields.text("name") || baseName(fields.text("filename"));
    const matrix = importMatrix(fields, IMPORT_KEYS, parts, build).premultiply(modifiers);
    if (type === "PhysicsMeshFile") return [place(solid(name, geometriesOf(parts)), matrix)];
    return hullSets(fields, parts, build).map((geometries) => wrapped(place(solid(name, geometries), matrix)));
  }

  async function fromRender({ type, fields }: ModelNode): Promise<ScenePart[]> {
    // A renderer's own body groups do not change what a player collides with.
    const meshes = await (rendered ??= placeMeshes(visibleMeshes(nodes), build));
    const geometries = geometriesOf(meshes.flatMap(({ parts }) => parts));
    lacks.colliders ||= lacks.parts;
    if (geometries.length === 0) return [];
    if (Math.abs(modifiers.getMaxScaleOnAxis() - 1) > 1e-6) {
      warn(`The collision shape that ${fields.file} makes from its meshes is assumed to be scaled with them.`);
    }
    const mesh = place(solid(fields.text("name") || type, geometries), new Matrix4());
    return [type === "PhysicsHullFromRender" ? wrapped(mesh) : mesh];
  }

  async function collidersOf(node: ModelNode): Promise<ScenePart[]> {
    const { type, fields } = node;
    if (type === "PhysicsHullFile" || type === "PhysicsMeshFile") return fromFile(node);
    if (type === "PhysicsHullFromRender" || type === "PhysicsMeshFromRender") return fromRender(node);
    const name = fields.text("name") || type;
    const geometry = PRIMITIVES.get(type)?.(fields);
    if (geometry) return [place(solidPart(name, geometry), skeleton.parentOf(fields).premultiply(modifiers))];
    lacks.colliders = true;
    warn(`${fields.file} has a ${type}, which Motorpool cannot build, so exits are not tested against it.`);
    return [];
  }

  const colliders: ScenePart[] = [];
  const shapes = listed(nodes, "PhysicsShapeList");
  checkCount(build.path, "parts", shapes.length);
  for (const node of shapes) colliders.push(...(await collidersOf(node)));
  return colliders;
}
