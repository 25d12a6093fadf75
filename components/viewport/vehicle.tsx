import { useThree, type ThreeElements } from "@react-three/fiber";
import { useEffect, useLayoutEffect, useMemo, type ReactNode } from "react";
import { DoubleSide, Matrix4, type MeshStandardMaterial, type Object3D, type Plane } from "three";
import { shapeMatrix } from "@/lib/layout/calibrate";
import type { Calibration } from "@/lib/layout/calibration";
import type { Appearance } from "@/lib/layout/schemas";
import type { Body } from "@/lib/space/body";
import { Label } from "./label";
import { meshesOf, useShape } from "./use-shape";

export const BOX_COLOUR = "#9aa2b1";
const SEE_THROUGH_OPACITY = 0.14;
/** The stage has nothing to reflect, so full metal would be black. */
export const MAX_METALNESS = 0.25;

interface Look {
  seeThrough?: boolean;
  /** Cuts away what lies behind this plane, in world space. */
  cut?: Plane | null;
}

type VehicleProps = ThreeElements["group"] & Look & { appearance: Appearance };

/** A vehicle in its own space: its shape, or else its body's boxes. Other props, and children, go to its group. */
export function Vehicle({ appearance, seeThrough, cut, children, ...group }: VehicleProps): ReactNode {
  const shape = useShape(appearance.shapeId);
  return (
    <group {...group}>
      {shape === "failed" && <Label text="Its shape could not be loaded, so this is its collision body." />}
      {shape === null || shape === "failed" ? (
        <BodyBoxes body={appearance.body} seeThrough={seeThrough} cut={cut} />
      ) : (
        shape !== "loading" && (
          <CalibratedShape shape={shape} calibration={appearance.calibration} seeThrough={seeThrough} cut={cut} />
        )
      )}
      {children}
    </group>
  );
}

/** Boxes have no windows, so they are never quite opaque: whoever sits inside must show. */
export function BodyBoxes({ body, colour, seeThrough, cut }: Look & { body: Body; colour?: string }): ReactNode {
  return body.boxes.map(({ center, size }, index) => (
    <mesh key={index} position={center} scale={size} castShadow>
      <boxGeometry />
      <meshLambertMaterial
        color={colour ?? BOX_COLOUR}
        transparent
        opacity={seeThrough ? SEE_THROUGH_OPACITY : 0.6}
        depthWrite={false}
        clippingPlanes={cut ? [cut] : []}
      />
    </mesh>
  ));
}

function CalibratedShape(props: Look & { shape: Object3D; calibration: Calibration }): ReactNode {
  const { shape, calibration, seeThrough = false, cut = null } = props;
  const invalidate = useThree((state) => state.invalidate);
  const { copy, originals } = useMemo(() => copyWithOwnMaterials(shape), [shape]);
  const matrix = useMemo(() => new Matrix4().fromArray(shapeMatrix(calibration)), [calibration]);

  useEffect(() => () => originals.forEach((_, material) => material.dispose()), [originals]);

  useLayoutEffect(() => {
    originals.forEach((original, material) => {
      material.transparent = seeThrough || original.transparent;
      material.opacity = original.opacity * (seeThrough ? SEE_THROUGH_OPACITY : 1);
      material.depthWrite = !material.transparent;
      material.clippingPlanes = cut && [cut];
      material.needsUpdate = true;
    });
    invalidate();
  }, [originals, seeThrough, cut, invalidate]);

  useLayoutEffect(() => {
    const hidden = new Set(calibration.hiddenParts);
    // The loader rewrites names to suit animation tracks, and keeps the file's own in userData.
    copy.traverse((node) => (node.visible = !hidden.has(node.userData.name)));
    invalidate();
  }, [copy, calibration.hiddenParts, invalidate]);

  return (
    <group matrix={matrix} matrixAutoUpdate={false}>
      <primitive object={copy} />
    </group>
  );
}

function copyWithOwnMaterials(shape: Object3D): {
  copy: Object3D;
  originals: Map<MeshStandardMaterial, MeshStandardMaterial>;
} {
  const copy = shape.clone();
  const originals = new Map<MeshStandardMaterial, MeshStandardMaterial>();
  for (const mesh of meshesOf(copy)) {
    const original = mesh.material;
    mesh.material = original.clone();
    mesh.material.metalness = Math.min(original.metalness, MAX_METALNESS);
    // A cut, or the driver's eyes, look at the body from within.
    mesh.material.side = DoubleSide;
    mesh.material.forceSinglePass = true;
    mesh.material.clipShadows = true;
    mesh.castShadow = !original.transparent;
    originals.set(mesh.material, original);
  }
  return { copy, originals };
}
