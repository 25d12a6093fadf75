import { Matrix4, Vector3, type BufferAttribute } from "three";
import { checkCount, checkDepth } from "../limits";
import { damaged, ModelError } from "../model-error";
import { emptyNodeKind, isHelper } from "../node-roles";
import type { ReadContext } from "@/lib/formats/model/read-context";
import { bake, INCHES_TO_METRES, triangleCount, type Scene, type Surface } from "../scene";
import { paintFinder } from "./materials";
import { readMesh, type MeshPiece } from "./mesh";
import { bareName, inputsOf, readObjects, type FbxObject } from "./objects";
import { isBinaryFbx, parseBinary } from "./parse-binary";
import { parseText } from "./parse-text";
import { child, numbersOf, textOf } from "./records";
import { geometricTransform, place, placeAt, rootPlacement, type Placement } from "./transforms";

const CURVED_SURFACE = /^(Nurb|NurbsSurface|TrimNurbsSurface|Patch)$/;

/** FBX 6 keeps a mesh inside its node. */
function meshOf(node: FbxObject): FbxObject | undefined {
  return [node, ...inputsOf(node, "Geometry")].find(({ record }) => child(record, "PolygonVertexIndex"));
}

function meshNameOf(node: FbxObject, mesh: FbxObject): string {
  return (mesh === node ? bareName(textOf(child(node.record, "NodeAttributeName"))) : mesh.name) || node.name;
}

/** Where a skinned mesh stood when it was bound: from the mesh to a bone, and from that bone to the file's space. */
function bindPose(mesh: FbxObject): Matrix4 | undefined {
  for (const { record } of inputsOf(mesh, "Deformer").flatMap((skin) => inputsOf(skin, "Deformer"))) {
    const [toBone, bone] = [numbersOf(child(record, "Transform")), numbersOf(child(record, "TransformLink"))];
    if (toBone.length === 16 && bone.length === 16) {
      return new Matrix4().fromArray(bone).multiply(new Matrix4().fromArray(toBone));
    }
  }
  return undefined;
}

/** Where each bone stood when a skin was bound to it. The engine builds its skeleton from these, not from the pose. */
function boundBones(objects: FbxObject[], origin: Placement): Map<FbxObject, Placement> {
  return new Map(
    objects.flatMap((cluster) => {
      const link = numbersOf(child(cluster.record, "TransformLink"));
      if (link.length !== 16) return [];
      const placement = placeAt(new Matrix4().fromArray(link).premultiply(origin.world));
      return inputsOf(cluster, "Model").map((bone) => [bone, placement] as const);
    }),
  );
}

/** Each node's children, and under `undefined` the nodes at the top. Of several parents, the last counts. */
function hierarchyOf(nodes: FbxObject[]): Map<FbxObject | undefined, FbxObject[]> {
  const parents = new Map(nodes.flatMap((node) => inputsOf(node, "Model").map((below) => [below, node] as const)));
  const children = new Map<FbxObject | undefined, FbxObject[]>([undefined, ...nodes].map((node) => [node, []]));
  for (const node of nodes) children.get(parents.get(node))!.push(node);
  return children;
}

/** Reads an FBX as the engine imports it: along the axes that its header names, and in inches whatever unit it names. */
export async function readFbx(bytes: Uint8Array, context: ReadContext): Promise<Scene> {
  const { file } = context;
  const root = isBinaryFbx(bytes) ? parseBinary(file, bytes) : parseText(file, bytes);
  const objects = readObjects(root, context);
  const nodes = objects.filter(({ kind }) => kind === "Model");
  const children = hierarchyOf(nodes);
  const findPaint = paintFinder(objects, context);
  const meshes = new Map<FbxObject, MeshPiece[]>();
  const origin = rootPlacement(root);
  const boundPlacements = boundBones(objects, origin);
  const bones = new Map<string, Matrix4>();
  const scene: Scene = { parts: [], markers: [], bones };
  let [visited, triangles] = [0, 0];

  async function surfacesOf(node: FbxObject, mesh: FbxObject, world: Matrix4): Promise<Surface[]> {
    // A skin is bound once, so further instances stand where their nodes do.
    const bound = meshes.has(mesh) ? undefined : bindPose(mesh)?.premultiply(origin.world);
    const matrix = geometricTransform(node)
      .premultiply(bound ?? world)
      .premultiply(INCHES_TO_METRES);
    if (!meshes.has(mesh)) meshes.set(mesh, readMesh(file, mesh.record));
    const [materials, textures] = [inputsOf(node, "Material"), inputsOf(node, "Texture")];
    const surfaces: Surface[] = [];
    for (const { material, texture = -1, ...piece } of meshes.get(mesh)!) {
      checkCount(file, "triangles", (triangles += triangleCount(piece.geometry)));
      const { paint, uvTransform } = await findPaint(materials[material] ?? materials[0], textures[texture]);
      const geometry = bake(piece.geometry.clone(), matrix);
      (geometry.getAttribute("uv") as BufferAttribute | undefined)?.applyMatrix3(uvTransform);
      surfaces.push({ geometry, paint });
    }
    return surfaces;
  }

  /** Returns whether there is a mesh in or under the node. */
  async function visit(node: FbxObject, parent: Placement, underHelper: boolean, depth: number): Promise<boolean> {
    checkDepth(file, depth);
    visited++;
    const { name } = node;
    const placement = boundPlacements.get(node) ?? place(node, parent);
    if (!bones.has(name)) bones.set(name, placement.world);
    const helper = underHelper || isHelper(name);
    const mesh = meshOf(node);
    if (mesh) {
      const surfaces = await surfacesOf(node, mesh, placement.world);
      scene.parts.push({ name, meshName: meshNameOf(node, mesh), helper, surfaces });
    }
    let solid = mesh !== undefined || CURVED_SURFACE.test(node.subtype);
    for (const below of children.get(node)!) solid = (await visit(below, placement, helper, depth + 1)) || solid;
    const kind = solid ? null : emptyNodeKind(name);
    if (kind) {
      const position = new Vector3().setFromMatrixPosition(placement.world).applyMatrix4(INCHES_TO_METRES);
      scene.markers.push({ name, kind, position: position.toArray() });
    }
    return solid;
  }

  for (const node of children.get(undefined)!) await visit(node, origin, false, 1);
  if (visited < nodes.length) throw damaged(file, "its nodes form a loop");
  if (nodes.some(({ subtype }) => CURVED_SURFACE.test(subtype))) {
    const notice = `${file} has NURBS or patch surfaces, which Motorpool does not show. Convert them to polygons.`;
    if (triangles === 0) throw new ModelError(notice);
    context.warn(notice);
  }
  return scene;
}
