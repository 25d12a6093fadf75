import type { Node } from "@gltf-transform/core";
import type { InstancedMesh } from "@gltf-transform/extensions";
import { Matrix4, Quaternion, Vector3 } from "three";
import { readPaint, readSurface } from "./gltf-surface";
import { checkCount } from "./limits";
import { emptyNodeKind, isHelper } from "./node-roles";
import { openGltf } from "./open-gltf";
import type { ReadContext } from "./read-context";
import { bake, PLAIN_PAINT, triangleCount, type Paint, type Scene, type Surface } from "./scene";

/** Where a node's mesh stands: once, or once for each of its instances. */
function placements(node: Node, file: string): Matrix4[] {
  const skin = node.getSkin();
  const joint = skin?.listJoints()[0];
  if (skin && joint) {
    // A skinned mesh follows its joints and not its node. At rest, every joint gives the same answer.
    const inverseBind = skin.getInverseBindMatrices()?.getElement(0, []) ?? new Matrix4().elements;
    return [new Matrix4().fromArray(joint.getWorldMatrix()).multiply(new Matrix4().fromArray(inverseBind))];
  }
  const world = new Matrix4().fromArray(node.getWorldMatrix());
  const batch = node.getExtension<InstancedMesh>("EXT_mesh_gpu_instancing");
  if (!batch) return [world];
  const length = batch.listAttributes()[0]?.getCount() ?? 0;
  checkCount(file, "parts", length);
  return Array.from({ length }, (_, instance) => {
    const value = (name: string): number[] | undefined => batch.getAttribute(name)?.getElement(instance, []);
    return new Matrix4()
      .compose(
        new Vector3().fromArray(value("TRANSLATION") ?? [0, 0, 0]),
        new Quaternion().fromArray(value("ROTATION") ?? [0, 0, 0, 1]),
        new Vector3().fromArray(value("SCALE") ?? [1, 1, 1]),
      )
      .premultiply(world);
  });
}

export async function readGltf(bytes: Uint8Array, context: ReadContext): Promise<Scene> {
  const root = (await openGltf(bytes, context)).getRoot();
  const paints = new Map<unknown, Paint>(root.listMaterials().map((each) => [each, readPaint(each, context)]));
  // A shape that was downloaded from Motorpool keeps what `writeShape` noted in it.
  const { unit, partial } = root.getExtras();
  const scene: Scene = { parts: [], markers: [], isInInches: unit === "inch", partial: partial === true };
  let triangles = 0;

  function surfacesOf(node: Node): Surface[] {
    const matrices = placements(node, context.file);
    return (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => {
      const surface = readSurface(primitive, paints.get(primitive.getMaterial()) ?? PLAIN_PAINT, context.file);
      if (!surface) return [];
      triangles += triangleCount(surface.geometry) * matrices.length;
      checkCount(context.file, "triangles", triangles);
      return matrices.map((matrix) => ({ ...surface, geometry: bake(surface.geometry.clone(), matrix) }));
    });
  }

  /** Returns whether there is a mesh in or under the node. */
  function visit(node: Node, underHelper: boolean): boolean {
    const mesh = node.getMesh();
    const name = node.getName() || mesh?.getName() || node.getParentNode()?.getName() || "";
    const helper = underHelper || isHelper(name, node.getExtras());
    const collider = scene.isInInches && node.getExtras().collider === true;
    if (mesh)
      scene.parts.push({ name, meshName: mesh.getName() || name, helper, collider, surfaces: surfacesOf(node) });
    const meshesBelow = node.listChildren().map((child) => visit(child, helper));
    if (mesh || meshesBelow.includes(true)) return true;
    const kind = emptyNodeKind(node.getName(), node.getExtras());
    if (kind) scene.markers.push({ name, kind, position: node.getWorldTranslation() });
    return false;
  }

  const shown = root.getDefaultScene() ?? root.listScenes()[0];
  for (const node of shown?.listChildren() ?? root.listNodes().filter((each) => !each.getParentNode()))
    visit(node, false);
  return scene;
}
