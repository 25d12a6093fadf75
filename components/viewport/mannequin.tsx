import { useFrame, useThree, type ThreeElements } from "@react-three/fiber";
import { useRef, type ReactNode } from "react";
import { CustomBlending, GreaterDepth, Vector3, type Group } from "three";
import { buildMannequin, HIP, SHOULDER, type MannequinGeometry } from "./mannequin-geometry";

export type Pose = "seated" | "standing" | "walking";

/** Inches covered by two steps. */
const STRIDE = 78;
const SWING = 0.6;

/** One set for each renderer, so that its buffers go when its context does. */
const geometries = new WeakMap<object, MannequinGeometry>();

function useMannequinGeometry(): MannequinGeometry {
  const renderer = useThree((state) => state.gl);
  if (!geometries.has(renderer)) geometries.set(renderer, buildMannequin());
  return geometries.get(renderer)!;
}

type MannequinProps = ThreeElements["group"] & {
  pose: Pose;
  colour: string;
  /** Draws it faint, for one who is not really there. */
  ghost?: boolean;
  /** Shows its silhouette through whatever hides it. */
  xray?: boolean;
};

/** A player's figure, facing +X with its origin at its feet. Other props, and children, go to its group. */
export function Mannequin({ pose, colour, ghost = false, xray, children, ...group }: MannequinProps): ReactNode {
  const geometry = useMannequinGeometry();
  const material = (
    <meshLambertMaterial key={`${ghost}`} vertexColors color={colour} transparent={ghost} opacity={ghost ? 0.4 : 1} />
  );
  return (
    <group {...group}>
      <mesh geometry={geometry[pose === "walking" ? "trunk" : pose]} castShadow={!ghost} renderOrder={xray ? 2 : 0}>
        {material}
      </mesh>
      {xray && pose !== "walking" && (
        // After the opaque bodywork and before the figure itself, so that its own limbs do not count as hiding it.
        <mesh geometry={geometry[pose]} renderOrder={1}>
          <meshLambertMaterial
            vertexColors
            color={colour}
            blending={CustomBlending}
            opacity={0.4}
            depthFunc={GreaterDepth}
            depthWrite={false}
          />
        </mesh>
      )}
      {pose === "walking" && <SwingingLimbs geometry={geometry} material={material} />}
      {children}
    </group>
  );
}

/** The swing follows the ground covered, not the clock, so it stops with the figure and asks for no frames. */
function SwingingLimbs({ geometry, material }: { geometry: MannequinGeometry; material: ReactNode }): ReactNode {
  const limbs = useRef<Group>(null!);
  const walk = useRef({ covered: 0, last: new Vector3() });

  useFrame(() => {
    const here = limbs.current.getWorldPosition(new Vector3());
    walk.current = { covered: walk.current.covered + here.distanceTo(walk.current.last), last: here };
    const swing = SWING * Math.sin((walk.current.covered / STRIDE) * 2 * Math.PI);
    limbs.current.children.forEach((limb) => (limb.rotation.y = swing * limb.userData.beat));
  });

  return (
    <group ref={limbs}>
      {[1, -1].flatMap((side) =>
        [
          { part: geometry.leg, joint: HIP, beat: side },
          { part: geometry.arm, joint: SHOULDER, beat: -side },
        ].map(({ part, joint: [x, y, z], beat }) => (
          <mesh key={`${side} ${beat}`} geometry={part} position={[x, side * y, z]} userData={{ beat }} castShadow>
            {material}
          </mesh>
        )),
      )}
    </group>
  );
}
