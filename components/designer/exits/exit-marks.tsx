import type { ReactElement } from "react";
import { DoubleSide, Quaternion } from "three";
import { Overlay, Segment } from "@/components/designer/scene/segment";
import { usePalette } from "@/components/ui/use-palette";
import { Label } from "@/components/viewport/label";
import { Mannequin } from "@/components/viewport/mannequin";
import { OffsetMarker } from "@/components/viewport/offset-marker";
import { boundsWhenTurned, eulerOf } from "@/components/viewport/turned";
import type { ModelExit } from "@/lib/api/contract/replays";
import { postureOf } from "@/lib/diagnosis/recording/failed-exit";
import type { Appearance } from "@/lib/layout/schemas";
import type { Body } from "@/lib/space/body";
import { PLAYER } from "@/lib/space/player";
import { rotate, rotationFromAngles, unrotate } from "@/lib/space/transform";
import { distance, length, multiply, ONE, raise, ZERO, type Vec3 } from "@/lib/space/vector";

/** Whoever was next seen further off than this is left out, so that the vehicle stays large in the picture. */
const SHOWN_WITHIN = 300;
const GROUND_RADIUS = 90;

/** Where an exit put its player and where they were next seen, as far as each is known. */
export function pointsOf({ offset, seenAt }: ModelExit, scale: Vec3): Vec3[] {
  const points = [offset, seenAt].flatMap((point) => (point ? [multiply(point, scale)] : []));
  return points.filter((point) => length(point) <= SHOWN_WITHIN);
}

/** Of an offset, with the vehicle lying at these angles on level ground. */
export function heightAboveGround({ body, scale = ONE }: Appearance, angles: Vec3, offset: Vec3): number {
  return rotate(rotationFromAngles(angles), multiply(offset, scale))[2] - boundsWhenTurned(body, angles, scale).min[2];
}

interface ExitMarksProps {
  exits: ModelExit[];
  selected: ModelExit | undefined;
  /** As in the game. */
  body: Body;
  scale: Vec3;
}

/** A dot on the model for each exit that went wrong, and the chosen one in full. */
export function ExitMarks({ exits, selected, body, scale }: ExitMarksProps): ReactElement {
  const { danger } = usePalette();
  return (
    <>
      {exits.map((exit) => {
        const point = pointsOf(exit, scale).at(-1);
        return (
          point && (
            <mesh key={exit.id} position={point} renderOrder={9}>
              <sphereGeometry args={[2.4, 12, 8]} />
              <Overlay colour={danger} opacity={0.6} />
            </mesh>
          )
        );
      })}
      {selected && <Chosen exit={selected} body={body} scale={scale} />}
    </>
  );
}

/** The vehicle stays upright, as its offsets are, and the world turns instead: the ground, and the player on it. */
function Chosen({ exit, body, scale }: { exit: ModelExit; body: Body; scale: Vec3 }): ReactElement {
  const { danger, warning } = usePalette();
  const [pitch, , roll] = exit.angles;
  const angles = [pitch, 0, roll] as const;
  const rotation = rotationFromAngles(angles);
  const upright = new Quaternion().setFromEuler(eulerOf(angles)).invert();
  const groundZ = boundsWhenTurned(body, angles).min[2];
  const points = pointsOf(exit, scale);
  const [put, seen] = [points[0], points.at(-1)];
  const isRefused = exit.seenAt === null;
  const isApart = put && seen && distance(put, seen) > 3 * PLAYER.radius;
  return (
    <>
      <group quaternion={upright}>
        <mesh position={raise(ZERO, groundZ)} renderOrder={3}>
          <circleGeometry args={[GROUND_RADIUS, 64]} />
          <meshBasicMaterial color={warning} side={DoubleSide} transparent opacity={0.14} depthWrite={false} />
        </mesh>
        <mesh position={raise(ZERO, groundZ)} renderOrder={3}>
          <ringGeometry args={[GROUND_RADIUS - 1, GROUND_RADIUS, 64]} />
          <meshBasicMaterial color={warning} side={DoubleSide} />
        </mesh>
        {seen && <Mannequin pose="standing" colour={danger} position={rotate(rotation, seen)} ghost />}
      </group>
      <Label
        position={unrotate(rotation, [GROUND_RADIUS, 0, groundZ])}
        colour={warning}
        text={`Ground, when ${postureOf(angles)}`}
      />
      {exit.offset && (
        <OffsetMarker
          name="exitOffset"
          colour={danger}
          position={multiply(exit.offset, scale)}
          label={isRefused ? "Refused here" : "Put out here"}
        />
      )}
      {isApart && <Segment from={put} to={seen} colour={danger} radius={0.35} />}
      {seen && (isApart || !exit.offset) && <Label position={seen} colour={danger} text="Next seen here" />}
    </>
  );
}
