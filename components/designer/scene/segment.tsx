import type { ReactElement, ReactNode } from "react";
import { Quaternion, Vector3 } from "three";
import { Label } from "@/components/viewport/label";
import { add, distance, subtract, times, type Vec3 } from "@/lib/space/vector";

interface SegmentProps {
  from: Vec3;
  to: Vec3;
  colour: string;
  radius?: number;
  /** Shown at its middle. */
  label?: string;
}

/** Where to put something that is modelled along Y, so that it runs between two points. */
export function spanning(from: Vec3, to: Vec3): { position: Vec3; quaternion: Quaternion } {
  const direction = new Vector3(...subtract(to, from)).normalize();
  return {
    position: times(add(from, to), 0.5),
    quaternion: new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), direction),
  };
}

/** The paint of whatever annotates the scene, and so shows through it. */
export function Overlay({ colour, opacity = 1 }: { colour: string; opacity?: number }): ReactElement {
  return <meshBasicMaterial color={colour} transparent opacity={opacity} depthTest={false} depthWrite={false} />;
}

/** A line with a dot at each end. It is a thin rod, because WebGL's own lines are one pixel wide. */
export function Segment({ from, to, colour, radius = 0.22, label }: SegmentProps): ReactNode {
  const span = spanning(from, to);
  return (
    <>
      <mesh {...span} scale={[radius, distance(from, to) || radius, radius]} renderOrder={11}>
        <cylinderGeometry args={[1, 1, 1, 6]} />
        <Overlay colour={colour} />
      </mesh>
      {[from, to].map((end, index) => (
        <mesh key={index} position={end} scale={radius * 2.8} renderOrder={11}>
          <sphereGeometry args={[1, 8, 6]} />
          <Overlay colour={colour} />
        </mesh>
      ))}
      {label && <Label position={span.position} text={label} />}
    </>
  );
}
