import type { ReactNode } from "react";
import { useShapeBounds } from "@/components/designer/editor/editor-context";
import { usePalette } from "@/components/ui/use-palette";
import { Label } from "@/components/viewport/label";
import { Mannequin } from "@/components/viewport/mannequin";
import { centerOf, type Bounds } from "@/lib/space/box";
import { PLAYER } from "@/lib/space/player";
import { ZERO, type Vec3 } from "@/lib/space/vector";
import { Spans } from "./distances";
import { Segment } from "./segment";

/** The colours of the gizmo, and of the engine's editor. */
export const AXIS_COLOURS = ["#e5484d", "#30a46c", "#3e7bfa"] as const;

const GAP = 8;

/** Behind the tail, where the player hides nothing from the side. */
export function playerBeside(bounds: Bounds): Vec3 {
  return [bounds.min[0] - 2 * PLAYER.radius, bounds.max[1] + PLAYER.radius, bounds.min[2]];
}

/** What a shape is calibrated against: a player, its three sizes, and the origin with the engine's axes. */
export function ScaleGuides(): ReactNode {
  const bounds = useShapeBounds();
  const { muted } = usePalette();
  const { min, max } = bounds;
  const [front, side] = [max[0] + GAP, max[1] + GAP];
  const ahead: Vec3 = [Math.max(front, 0) + 3 * GAP, 0, 0];
  return (
    <>
      <Mannequin pose="standing" colour={muted} position={playerBeside(bounds)}>
        <Label position={[0, 0, PLAYER.height + 3]} text={`Player, ${PLAYER.height} in`} />
      </Mannequin>
      <Spans
        spans={[
          ["long", [min[0], side, min[2]], [max[0], side, min[2]]],
          ["wide", [centerOf(bounds)[0], min[1], max[2] + GAP], [centerOf(bounds)[0], max[1], max[2] + GAP]],
          ["tall", [front, min[1], min[2]], [front, min[1], max[2]]],
        ]}
      />
      <Segment from={ZERO} to={ahead} colour={AXIS_COLOURS[0]} />
      <Segment from={ZERO} to={[0, 16, 0]} colour={AXIS_COLOURS[1]} />
      <Segment from={ZERO} to={[0, 0, 16]} colour={AXIS_COLOURS[2]} />
      <Label position={ahead} colour={AXIS_COLOURS[0]} text="Forward" />
      <Label text="Origin" />
    </>
  );
}
