import { cosDegrees, sinDegrees } from "./trigonometry";
import { add, dot, multiply, ONE, subtract, ZERO, type Vec3 } from "./vector";

/** Degrees. Positive pitch dips the nose; positive yaw turns left. */
export type Angles = readonly [pitch: number, yaw: number, roll: number];
export type Quaternion = readonly [x: number, y: number, z: number, w: number];

/** Where the local +X, +Y and +Z axes point. */
export interface Rotation {
  forward: Vec3;
  left: Vec3;
  up: Vec3;
}

export interface Transform {
  position: Vec3;
  rotation: Rotation;
  scale: Vec3;
}

const UP: Vec3 = [0, 0, 1];

export const IDENTITY: Transform = transformOf(ZERO);

export function transformOf(position: Vec3, angles: Angles = ZERO, scale: Vec3 = ONE): Transform {
  return { position, rotation: rotationFromAngles(angles), scale };
}

/** Rz(yaw) · Ry(pitch) · Rx(roll). */
export function rotationFromAngles(angles: Angles): Rotation {
  const sinYaw = sinDegrees(angles[1]);
  const cosYaw = cosDegrees(angles[1]);
  if (angles[0] === 0 && angles[2] === 0)
    return { forward: [cosYaw, sinYaw, 0], left: [0 - sinYaw, cosYaw, 0], up: UP };

  const sinPitch = sinDegrees(angles[0]);
  const cosPitch = cosDegrees(angles[0]);
  const sinRoll = sinDegrees(angles[2]);
  const cosRoll = cosDegrees(angles[2]);
  return {
    forward: [cosYaw * cosPitch, sinYaw * cosPitch, -sinPitch],
    left: [
      cosYaw * sinPitch * sinRoll - sinYaw * cosRoll,
      sinYaw * sinPitch * sinRoll + cosYaw * cosRoll,
      cosPitch * sinRoll,
    ],
    up: [
      cosYaw * sinPitch * cosRoll + sinYaw * sinRoll,
      sinYaw * sinPitch * cosRoll - cosYaw * sinRoll,
      cosPitch * cosRoll,
    ],
  };
}

/** The quaternion need not be of unit length. All zeros, which real prefabs hold, is no rotation. */
export function rotationFromQuaternion([x, y, z, w]: Quaternion): Rotation {
  const squared = x * x + y * y + z * z + w * w;
  const s = squared === 0 ? 0 : 2 / squared;
  return {
    forward: [1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)],
    left: [s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)],
    up: [s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)],
  };
}

export function rotate({ forward, left, up }: Rotation, v: Vec3): Vec3 {
  return [
    forward[0] * v[0] + left[0] * v[1] + up[0] * v[2],
    forward[1] * v[0] + left[1] * v[1] + up[1] * v[2],
    forward[2] * v[0] + left[2] * v[1] + up[2] * v[2],
  ];
}

export function unrotate({ forward, left, up }: Rotation, v: Vec3): Vec3 {
  return [dot(forward, v), dot(left, v), dot(up, v)];
}

export function pointToWorld({ position, rotation, scale }: Transform, local: Vec3): Vec3 {
  return add(position, rotate(rotation, multiply(local, scale)));
}

export function pointToLocal({ position, rotation, scale }: Transform, world: Vec3): Vec3 {
  const turned = unrotate(rotation, subtract(world, position));
  return [turned[0] / scale[0], turned[1] / scale[1], turned[2] / scale[2]];
}

/** A child's transform in its parent's space. As in the engine, scales multiply axis by axis and never shear. */
export function transformToWorld(parent: Transform, child: Transform): Transform {
  const { forward, left, up } = child.rotation;
  return {
    position: pointToWorld(parent, child.position),
    rotation: {
      forward: rotate(parent.rotation, forward),
      left: rotate(parent.rotation, left),
      up: rotate(parent.rotation, up),
    },
    scale: multiply(parent.scale, child.scale),
  };
}
