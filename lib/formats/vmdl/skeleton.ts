import { Matrix4, Quaternion, Vector3 } from "three";
import { fromEngine } from "@/lib/formats/model/engine-space";
import { INCHES_TO_METRES } from "@/lib/formats/model/scene";
import type { Fields } from "./fields";
import { engineName } from "./import-filter";
import type { MeshFile } from "./mesh-files";
import { listed, type ModelNode } from "./nodes";
import { moved } from "./placement";
import type { Source } from "./source";

/** The bones that a .vmdl makes itself, and those of its meshes. Of several with one name, the first counts. */
export class Skeleton {
  private readonly bones = new Map<string, Matrix4>();
  private readonly files = new Set<string>();

  constructor(
    nodes: ModelNode[],
    private readonly source: Source,
  ) {
    this.addOwn(listed(nodes, "Skeleton"), new Matrix4());
  }

  /** A bone has a place and a direction, but no size. */
  private add(name: string, matrix: Matrix4): void {
    if (this.bones.has(engineName(name))) return;
    const [position, rotation] = [new Vector3(), new Quaternion()];
    matrix.decompose(position, rotation, new Vector3());
    this.bones.set(engineName(name), new Matrix4().makeRotationFromQuaternion(rotation).setPosition(position));
  }

  private addOwn(nodes: ModelNode[], parent: Matrix4): void {
    for (const { type, fields, children } of nodes) {
      if (type !== "Bone") continue;
      const matrix = moved(fields.vector("origin"), fields.vector("angles")).premultiply(parent);
      this.add(fields.text("name"), matrix);
      this.addOwn(children, matrix);
    }
  }

  /** An offset from an imported bone runs along that bone's axes as the file has them, not swapped for the engine's. */
  addImported({ path, bones }: MeshFile, placement: Matrix4): void {
    if (this.files.has(path)) return;
    this.files.add(path);
    const toEngine = fromEngine().invert();
    for (const [name, bone] of bones ?? []) {
      this.add(name, placement.clone().multiply(INCHES_TO_METRES).multiply(bone).multiply(toEngine));
    }
  }

  /** From the space of a node's `parent_bone` to the model's. */
  parentOf(node: Fields): Matrix4 {
    const name = node.text("parent_bone");
    if (!name) return new Matrix4();
    const bone = this.bones.get(engineName(name));
    if (bone) return bone.clone();
    this.source.warn(`The bone "${name}" of ${node.file} was not found, and is assumed to be at the origin.`);
    return new Matrix4();
  }
}
