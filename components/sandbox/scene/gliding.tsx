import { useFrame, useThree } from "@react-three/fiber";
import { useLayoutEffect, useRef, type ReactNode } from "react";
import { Euler, MathUtils, Quaternion, Vector3, type Group } from "three";
import type { Angles } from "@/lib/space/transform";
import type { Vec3 } from "@/lib/space/vector";

const STIFFNESS = 28;
/** Anything further in one frame was put there, and did not travel. In inches. */
const LEAP = 90;

/** The share of the way to its target that a thing covers in a frame of this many seconds. */
export function glideShare(seconds: number): number {
  return 1 - Math.exp(-STIFFNESS * seconds);
}

function quaternionOf([pitch, yaw, roll]: Angles): Quaternion {
  const { degToRad } = MathUtils;
  return new Quaternion().setFromEuler(new Euler(degToRad(roll), degToRad(pitch), degToRad(yaw), "ZYX"));
}

interface GlidingProps {
  position: Vec3;
  angles: Angles;
  children: ReactNode;
}

/** Eases towards its pose, because 50 ticks a second do not divide evenly among a screen's frames. */
export function Gliding({ position, angles, children }: GlidingProps): ReactNode {
  const group = useRef<Group>(null!);
  const isPlaced = useRef(false);
  const invalidate = useThree((state) => state.invalidate);
  const pose = [...position, ...angles].join();
  useLayoutEffect(() => invalidate(), [pose, invalidate]);

  useFrame((_, seconds) => {
    const { position: here, quaternion: facing } = group.current;
    const [there, turned] = [new Vector3(...position), quaternionOf(angles)];
    const share = isPlaced.current && here.distanceTo(there) < LEAP ? glideShare(seconds) : 1;
    isPlaced.current = true;
    here.lerp(there, share);
    facing.slerp(turned, share);
    if (here.distanceTo(there) > 0.05 || facing.angleTo(turned) > 0.002) invalidate();
  });

  return <group ref={group}>{children}</group>;
}
