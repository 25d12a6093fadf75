import { Matrix4, Quaternion, Vector3 } from "three";
import type { Fields } from "./fields";
import { listed, type ModelNode } from "./nodes";
import { moved } from "./placement";
import type { Source } from "./source";

/** The bones that a .vmdl makes itself, and those of its meshes. */
export class Skeleton {
  private readonly bones = new Map<string, Matrix4>();

  constructor(
    nodes: ModelNode[],
    private readonly source: Source,
  ) {
    this.addOwn(listed(nodes, "Skeleton"), new Matrix4());
  }

  private static key(name: string): string {
    return name.replace(/[^\p{L}\p{N}]/gu, "_").toLowerCase();
  }

  /** The first bone of a name counts. A bone has a place and a direction, but no size. */
  add(name: string, matrix: Matrix4): void {
    if (this.bones.has(Skeleton.key(name))) return;
    const [position, rotation] = [new Vector3(), new Quaternion()];
    matrix.decompose(position, rotation, new Vector3());
    this.bones.set(Skeleton.key(name), new Matrix4().makeRotationFromQuaternion(rotation).setPosition(position));
  }

  private addOwn(nodes: ModelNode[], parent: Matrix4): void {
    for (const { type, fields, children } of nodes) {
      if (type !== "Bone") continue;
      const matrix = moved(fields.vector("origin"), fields.vector("angles")).premultiply(parent);
      this.add(fields.text("name"), matrix);
      this.addOwn(children, matrix);
    }
  }

  /** From the space of a node's `parent_bone` to the model's. */
  parentOf(node: Fields): Matrix4 {
    const name = node.text("parent_bone");
    const bone = this.bones.get(Skeleton.key(name));
    if (!name) return new Matrix4();
    if (!bone)
      this.source.warn(`The bone "${name}" of ${node.file} was not found, and is assumed to be at the origin.`);
    return bone?.clone() ?? new Matrix4();
  }
}
