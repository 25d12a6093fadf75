import { memo, type ReactNode } from "react";
import { usePalette } from "@/components/ui/use-palette";
import type { WallView } from "@/lib/sandbox/session/frame";
import { ZERO } from "@/lib/space/vector";
import { useIsSideBySide, usePlayer, useSandbox } from "../player/use-player";
import { Gliding } from "./gliding";
import { Outline } from "./outline";
import { useDrag } from "./use-drag";

const BRICK = "#b98a6a";

/** See-through, because what matters is usually behind it or inside it. */
export const Wall = memo(function Wall({ wall }: { wall: WallView }): ReactNode {
  const player = usePlayer();
  const { accent } = usePalette();
  const isFixed = useIsSideBySide();
  const isPicked = useSandbox(({ picked }) => picked?.kind === "wall" && picked.id === wall.id);
  const drag = useDrag(wall.center, (center) => player.edit({ do: "addObstacle", ...wall, center }));
  return (
    <Gliding position={drag.position} angles={wall.angles}>
      <mesh
        scale={wall.size}
        castShadow
        onPointerDown={(event) => {
          if (isFixed) return;
          player.set({ picked: { kind: "wall", id: wall.id } });
          drag.start(event);
        }}
        onClick={(event) => event.stopPropagation()}
        onPointerMissed={() => isPicked && player.set({ picked: null })}
      >
        <boxGeometry />
        <meshLambertMaterial color={BRICK} transparent opacity={0.42} depthWrite={false} />
      </mesh>
      <Outline box={{ center: ZERO, size: wall.size }} colour={isPicked ? accent : BRICK} />
    </Gliding>
  );
});
