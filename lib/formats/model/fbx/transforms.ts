import { Euler, MathUtils, Matrix4, Quaternion, Vector3, type EulerOrder } from "three";
import type { FbxObject } from "./objects";
import { child, propertiesOf, type FbxRecord } from "./records";

/** By `RotationOrder`. FBX lists the axes as they are applied, and three the other way round. */
const ORDERS: EulerOrder[] = ["ZYX", "YZX", "XZY", "ZXY", "YXZ", "XYZ"];

/** Values of `InheritType`. Under any other, a parent's scale acts along the parent's axes, as in glTF. */
const SCALE_ALONG_OWN_AXES = 0;
const IGNORE_PARENT_SCALE = 2;

const ONE = new Vector3(1, 1, 1);

/** Where a node stands in the scene's axes and the file's numbers, with what its children need in order to inherit from it. */
export interface Placement {
  world: Matrix4;
  /** `world` without `scale`. */
  unscaled: Matrix4;
  /** The node's own scale times `inheritedScale`. */
  scale: Vector3;
  inheritedScale: Vector3;
}

/** The header names the file's axes that point left, up and forward. The engine obeys it, and they become X, Y and Z. */
export function rootPlacement(root: FbxRecord): Placement {
  const settings = propertiesOf(child(root, "GlobalSettings") ?? child(child(root, "Objects"), "GlobalSettings"));
  const [left, up, forward] = ["CoordAxis", "UpAxis", "FrontAxis"].map((name, usual) => {
    const axis = settings.get(name)?.[0] ?? usual;
    const sign = settings.get(`${name}Sign`)?.[0] === -1 ? -1 : 1;
    return new Vector3().fromArray([0, 1, 2].map((each) => (each === axis ? sign : 0)));
  });
  const world = new Matrix4().makeBasis(left!, up!, forward!).transpose();
  // A header that names one axis twice would flatten the model.
  if (world.determinant() === 0) world.identity();
  return { world, unscaled: world, scale: ONE, inheritedScale: ONE };
}

function vector(node: FbxObject, name: string, otherwise = 0): Vector3 {
  const [x = otherwise, y = otherwise, z = otherwise] = node.property(name) ?? [];
  return new Vector3(x, y, z);
}

function rotation(node: FbxObject, name: string, order = ORDERS[0]): Quaternion {
  const radians = vector(node, name).multiplyScalar(MathUtils.DEG2RAD);
  return new Quaternion().setFromEuler(new Euler().setFromVector3(radians, order));
}

function localRotation(node: FbxObject): Quaternion {
  const setting = (name: string): number | undefined => node.property(name)?.[0];
  if (setting("RotationActive") === 0 || setting("RotationSpaceForLimitOnly")) return rotation(node, "Lcl Rotation");
  return rotation(node, "PreRotation")
    .multiply(rotation(node, "Lcl Rotation", ORDERS[setting("RotationOrder") ?? 0]))
    .multiply(rotation(node, "PostRotation").invert());
}

/** Where the node's origin ends up, once it is scaled about one pivot and turned about another. */
function localPosition(node: FbxObject, turn: Quaternion, scale: Vector3): Vector3 {
  const [scalingPivot, rotationPivot] = [vector(node, "ScalingPivot"), vector(node, "RotationPivot")];
  return scalingPivot
    .multiply(ONE.clone().sub(scale))
    .add(vector(node, "ScalingOffset"))
    .sub(rotationPivot)
    .applyQuaternion(turn)
    .add(rotationPivot)
    .add(vector(node, "RotationOffset"))
    .add(vector(node, "Lcl Translation"));
}

export function place(node: FbxObject, parent: Placement): Placement {
  const turn = localRotation(node);
  const scale = vector(node, "Lcl Scaling", 1);
  const position = localPosition(node, turn, scale);
  const inheritance = node.property("InheritType")?.[0];

  let [base, inheritedScale] = [parent.world, ONE];
  if (inheritance === SCALE_ALONG_OWN_AXES || inheritance === IGNORE_PARENT_SCALE) {
    base = parent.unscaled;
    inheritedScale = inheritance === SCALE_ALONG_OWN_AXES ? parent.scale : parent.inheritedScale;
    position.multiply(parent.scale);
    scale.multiply(inheritedScale);
  }
  const unscaled = new Matrix4().compose(position, turn, ONE).premultiply(base);
  return { world: unscaled.clone().scale(scale), unscaled, scale, inheritedScale };
}

export function placeAt(world: Matrix4): Placement {
  const [position, turn, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  world.decompose(position, turn, scale);
  return { world, unscaled: new Matrix4().compose(position, turn, ONE), scale, inheritedScale: ONE };
}

/** Moves a node's mesh, and not its children. Each instance of a mesh has its own. */
export function geometricTransform(node: FbxObject): Matrix4 {
  return new Matrix4().compose(
    vector(node, "GeometricTranslation"),
    rotation(node, "GeometricRotation"),
    vector(node, "GeometricScaling", 1),
  );
}
