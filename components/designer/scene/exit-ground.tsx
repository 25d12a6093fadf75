import { useDeferredValue, useEffect, useMemo, type ReactNode } from "react";
import { Color, DataTexture, LinearFilter, SRGBColorSpace } from "three";
import { useLayout } from "@/components/designer/editor/editor-context";
import { usePalette } from "@/components/ui/use-palette";
import { EXIT_CELL, exitMap } from "@/lib/layout/exit-map";
import { bodyInGame } from "@/lib/layout/scale";

function pixel(colour: string, opacity: number): number[] {
  const hex = new Color(colour).getHex();
  return [hex >> 16, (hex >> 8) & 255, hex & 255, opacity * 255];
}

/** Paints the ground where an exit would be valid, and where it would be refused. */
export function ExitGround(): ReactNode {
  const appearance = useLayout((state) => state.snapshot.layout.appearance);
  const height = useDeferredValue(useLayout((state) => state.inGame.exitOffset[2]));
  const { success, danger } = usePalette();
  const map = useMemo(() => exitMap(bodyInGame(appearance), { exitOffset: [0, 0, height] }), [appearance, height]);

  const texture = useMemo(() => {
    const paints: Record<number, number[]> = {
      [EXIT_CELL.valid]: pixel(success, 0.3),
      [EXIT_CELL.blocked]: pixel(danger, 0.3),
      [EXIT_CELL.tooFar]: pixel(success, 0),
    };
    const pixels = new Uint8Array([...map.cells].flatMap((cell) => paints[cell]!));
    return Object.assign(new DataTexture(pixels, map.columns, map.rows), {
      colorSpace: SRGBColorSpace,
      magFilter: LinearFilter,
      needsUpdate: true,
    });
  }, [map, success, danger]);
  useEffect(() => () => texture.dispose(), [texture]);

  const [length, width] = [map.columns * map.cell, map.rows * map.cell];
  return (
    <mesh
      position={[map.min[0] + length / 2, map.min[1] + width / 2, map.z]}
      scale={[length, width, 1]}
      renderOrder={-3}
    >
      <planeGeometry />
      <meshBasicMaterial map={texture} transparent depthWrite={false} />
    </mesh>
  );
}
