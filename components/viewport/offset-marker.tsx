import type { ReactNode } from "react";
import { DoubleSide } from "three";
import { usePalette } from "@/components/ui/use-palette";
import type { OffsetName } from "@/lib/vehicle/offsets";
import type { Vec3 } from "@/lib/space/vector";
import { Label } from "./label";

/** The palette's colour for each offset. */
export const OFFSET_COLOURS = {
  driverSeatOffset: "driver",
  passengerSeatOffset: "passenger",
  exitOffset: "exit",
} as const satisfies Record<OffsetName, string>;

interface OffsetMarkerProps {
  name: OffsetName;
  position: Vec3;
  label?: string;
  /** Replaces the offset's own colour. */
  colour?: string;
}

/** A ring and a dot on an offset, seen through whatever stands in front of it. */
export function OffsetMarker({ name, position, label, colour }: OffsetMarkerProps): ReactNode {
  const palette = usePalette();
  const paint = colour ?? palette[OFFSET_COLOURS[name]];
  return (
    <group position={position}>
      <mesh renderOrder={10}>
        <ringGeometry args={[9.8, 11.3, 40]} />
        <meshBasicMaterial color={paint} side={DoubleSide} transparent opacity={0.85} depthTest={false} />
      </mesh>
      <mesh renderOrder={10}>
        <sphereGeometry args={[1.8, 12, 8]} />
        <meshBasicMaterial color={paint} transparent depthTest={false} />
      </mesh>
      {label && <Label position={[0, 0, 5]} colour={paint} text={label} />}
    </group>
  );
}
