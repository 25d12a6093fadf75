import { BufferAttribute, CapsuleGeometry, Quaternion, SphereGeometry, Vector3, type BufferGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Vec3 } from "@/lib/space/vector";

/** Where a standing figure's left limbs hang from. The right ones mirror them. */
export const HIP: Vec3 = [0, 3.7, 36];
export const SHOULDER: Vec3 = [0, 8.4, 56.5];

/** Parts are shades of the figure's one colour. */
const SHADE = { shirt: 1, skin: 1.35, trousers: 0.5, dark: 0.1 };

export interface MannequinGeometry {
  seated: BufferGeometry;
  standing: BufferGeometry;
  /** A walking figure is a trunk and four limbs, each limb about its own joint. */
  trunk: BufferGeometry;
  leg: BufferGeometry;
  arm: BufferGeometry;
}

/** A figure that faces +X with its origin at its feet: 72 tall, or seated with its pelvis at 18 and its eyes at 55. */
export function buildMannequin(): MannequinGeometry {
  const leg = mergeGeometries(legParts([0, 0, 0], [0.6, 0, -16.5], [-0.4, 0, -32]));
  const arm = mergeGeometries(armParts([0, 0, 0], [-0.8, 0, -11], [1.2, 0, -21.5]));
  const trunk = mergeGeometries(trunkParts(HIP[2], 67.4, 0));
  const standing = mergeGeometries([
    trunk,
    ...[1, -1].flatMap((side) => [
      leg.clone().translate(0, side * HIP[1], HIP[2]),
      arm.clone().translate(0, side * SHOULDER[1], SHOULDER[2]),
    ]),
  ]);
  const seated = mergeGeometries([
    ...trunkParts(21, 55, -1.5),
    ...[1, -1].flatMap((side) => [
      ...legParts([0, side * 3.7, 21.3], [15.5, side * 4.6, 21], [21, side * 4.4, 4]),
      ...armParts([-1.3, side * 8.2, 44], [2.5, side * 8.8, 33], [13, side * 6, 32]),
    ]),
  ]);
  return { seated, standing, trunk, leg, arm };
}

function trunkParts(hipZ: number, eyeZ: number, lean: number): BufferGeometry[] {
  const chestZ = eyeZ - 14;
  return [
    limb([0, -2.6, hipZ + 1], [0, 2.6, hipZ + 1], 4.2, SHADE.trousers),
    limb([0, 0, hipZ + 6], [lean, 0, chestZ], 4.3, SHADE.shirt).scale(1, 1.5, 1),
    limb([lean, -5.6, chestZ + 2.8], [lean, 5.6, chestZ + 2.8], 3.1, SHADE.shirt),
    limb([lean, 0, chestZ + 5], [lean / 2, 0, eyeZ - 4], 1.8, SHADE.skin),
    shaded(new SphereGeometry(1, 16, 12).scale(4.3, 3.9, 5).translate(0, 0, eyeZ - 0.4), SHADE.skin),
    // A visor, which shows which way the figure faces and where its eyes are.
    limb([3, -1.7, eyeZ], [3, 1.7, eyeZ], 1.4, SHADE.dark),
  ];
}

function legParts(hip: Vec3, knee: Vec3, ankle: Vec3): BufferGeometry[] {
  const [x, y, z] = ankle;
  return [
    limb(hip, knee, 3.2, SHADE.trousers),
    limb(knee, ankle, 2.5, SHADE.trousers),
    limb([x - 0.5, y, z - 2], [x + 5, y, z - 2], 2, SHADE.dark),
  ];
}

function armParts(shoulder: Vec3, elbow: Vec3, hand: Vec3): BufferGeometry[] {
  return [limb(shoulder, elbow, 2.2, SHADE.shirt), limb(elbow, hand, 1.8, SHADE.skin)];
}

function limb(from: Vec3, to: Vec3, radius: number, shade: number): BufferGeometry {
  const span = new Vector3(...to).sub(new Vector3(...from));
  const middle = new Vector3(...from).addScaledVector(span, 0.5);
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), span.clone().normalize());
  const capsule = new CapsuleGeometry(radius, span.length(), 3, 10);
  return shaded(capsule.applyQuaternion(turn).translate(middle.x, middle.y, middle.z), shade);
}

function shaded(geometry: BufferGeometry, shade: number): BufferGeometry {
  const colours = new Float32Array(geometry.getAttribute("position").count * 3).fill(shade);
  return geometry.setAttribute("color", new BufferAttribute(colours, 3));
}
