import type { ReactNode } from "react";
import { BoxGeometry } from "three";
import type { Box } from "@/lib/space/box";

const UNIT_CUBE = new BoxGeometry();

export function Outline({ box, colour }: { box: Box; colour: string }): ReactNode {
  return (
    <lineSegments position={box.center} scale={box.size} raycast={() => null}>
      <edgesGeometry args={[UNIT_CUBE]} />
      <lineBasicMaterial color={colour} />
    </lineSegments>
  );
}
