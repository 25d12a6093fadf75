import { Matrix4, type BufferGeometry } from "three";
import { baseName } from "@/lib/formats/model/files";
import { checkCount } from "@/lib/formats/model/limits";
import { bake, PLAIN_PAINT, type ScenePart } from "@/lib/formats/model/scene";
import { boxSolid, capsuleSolid, cylinderSolid, hullAround, solidPart, sphereSolid } from "@/lib/formats/model/solids";
import { ZERO } from "@/lib/space/vector";
import { placer, type Build } from "./build";
import { elementsOf } from "./elements";
import type { Fields } from "./fields";
import { listed, type ModelNode } from "./nodes";
import { importMatrix, moved } from "./placement";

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

/** The geometries that each hull of a file goes around. */
function hullSets(node: Fields, parts: ScenePart[], { warn }: Build): BufferGeometry[][] {
  const mode = node.text("import_mode") || "SingleHull";
  if (mode === "HullPerElement") return parts.flatMap(elementsOf).map((element) => [element]);
  if (mode === "HullPerMesh") return parts.map((part) => geometriesOf([part]));
  if (mode !== "SingleHull") warn(`${node.file} makes hulls by "${mode}", which is assumed to give one hull.`);
  return [geometriesOf(parts)];
}

/** What a player collides with. `rendered` gives the meshes that a shape made from the render meshes starts with. */
export async function buildColliders(build: Build, rendered: () => Promise<ScenePart[][]>): Promise<ScenePart[]> {
  const { modifiers, skeleton, warn } = build;
  // Meshes count before they are wrapped, which is where the time goes.
  const place = placer(build.path);
  const hull = (name: string, geometries: BufferGeometry[], matrix: Matrix4): ScenePart =>
    solidPart(name, hullAround(geometriesOf([place(solid(name, geometries), matrix)])));

  async function fromFile({ type, fields }: ModelNode): Promise<ScenePart[]> {
    const { parts = [] } = (await build.importMesh(fields)) ?? {};
    if (parts.length === 0) return [];
    const name = fields.text("name") || baseName(fields.text("filename"));
    const matrix = importMatrix(fields, IMPORT_KEYS, parts, build).premultiply(modifiers);
    if (type === "PhysicsMeshFile") return [place(solid(name, geometriesOf(parts)), matrix)];
    const sets = hullSets(fields, parts, build);
    checkCount(build.path, "parts", sets.length);
    return sets.map((geometries) => hull(name, geometries, matrix));
  }

  async function collidersOf(node: ModelNode): Promise<ScenePart[]> {
    const { type, fields } = node;
    const name = fields.text("name") || type;
    if (type === "PhysicsHullFile" || type === "PhysicsMeshFile") return fromFile(node);
    if (type === "PhysicsHullFromRender" || type === "PhysicsMeshFromRender") {
      const geometries = geometriesOf((await rendered()).flat());
      if (geometries.length === 0) return [];
      const inPlace = new Matrix4();
      return [
        type === "PhysicsHullFromRender" ? hull(name, geometries, inPlace) : place(solid(name, geometries), inPlace),
      ];
    }
    const geometry = PRIMITIVES.get(type)?.(fields);
    if (geometry) return [place(solidPart(name, geometry), skeleton.parentOf(fields).premultiply(modifiers))];
    warn(`${fields.file} has a ${type}, which Motorpool cannot build, so exits are not tested against it.`);
    return [];
  }

  const colliders: ScenePart[] = [];
  for (const node of listed(build.nodes, "PhysicsShapeList")) colliders.push(...(await collidersOf(node)));
  return colliders;
}
