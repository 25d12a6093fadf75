// Where a .vmdl's nodes put things. Every matrix here works on a scene's axes and metres.
import { Box3, Matrix4, Vector3, type BufferAttribute } from "three";
import { fromEngine, sceneMatrix } from "@/lib/formats/model/engine-space";
import type { ScenePart } from "@/lib/formats/model/scene";
import { transformOf } from "@/lib/space/transform";
import { add, ONE, times, ZERO, type Vec3 } from "@/lib/space/vector";
import type { Fields } from "./fields";
import { listed, type ModelNode } from "./nodes";
import type { Source } from "./source";

const AXES = ["x", "y", "z"] as const;
/** How far across its bounds the mesh's new origin is. */
const ALIGNMENTS = new Map(Object.entries({ BoundsMin: 0, BoundsCenter: 0.5, BoundsMax: 1 }));

export function moved(position: Vec3, angles: Vec3 = ZERO, scale: Vec3 = ONE): Matrix4 {
  return sceneMatrix(transformOf(position, angles, scale));
}

function engineBounds(parts: ScenePart[]): Box3 {
  const bounds = new Box3();
  for (const { geometry } of parts.flatMap(({ surfaces }) => surfaces)) {
    bounds.union(new Box3().setFromBufferAttribute(geometry.getAttribute("position") as BufferAttribute));
  }
  return bounds.applyMatrix4(fromEngine().invert());
}

/** The engine measures this before it turns the mesh, and yet adds it afterwards. */
function alignment(node: Fields, parts: ScenePart[], { warn }: Source): Vec3 {
  const shift = new Vector3();
  for (const axis of AXES) {
    const type = node.text(`align_origin_${axis}_type`) || "None";
    if (type === "None" || parts.length === 0) continue;
    if (!ALIGNMENTS.has(type)) warn(`${node.file} aligns a mesh by "${type}", which is assumed to be its middle.`);
    const { min, max } = engineBounds(parts);
    shift[axis] = -(min[axis] + (max[axis] - min[axis]) * (ALIGNMENTS.get(type) ?? 0.5));
  }
  return shift.toArray();
}

/** Render meshes and physics files have the same settings under different names. */
export function importMatrix(
  node: Fields,
  keys: { translation: string; rotation: string },
  parts: ScenePart[],
  source: Source,
): Matrix4 {
  const scale = node.number("import_scale", 1);
  const shift = add(node.vector(keys.translation), alignment(node, parts, source));
  return moved(times(shift, scale), node.vector(keys.rotation), times(ONE, scale));
}

function modifier({ type, fields }: ModelNode, { warn }: Source): Matrix4 {
  if (type === "ModelModifier_Translate") return moved(fields.vector("translation"));
  if (type === "ModelModifier_ScaleAndMirror") {
    const along = (axis: string): number => fields.number("scale", 1) * (fields.flag(`mirror_${axis}`) ? -1 : 1);
    return moved(ZERO, ZERO, [along("x"), along("y"), along("z")]);
  }
  // The others in the list rename or remove bones.
  if (type.startsWith("ModelModifier_")) warn(`${fields.file} has a ${type}, which is assumed to move nothing.`);
  return new Matrix4();
}

/** What the modifiers do to the whole model, one after another. */
export function modifierMatrix(nodes: ModelNode[], source: Source): Matrix4 {
  return listed(nodes, "ModelModifierList").reduce(
    (all, node) => all.premultiply(modifier(node, source)),
    new Matrix4(),
  );
}
