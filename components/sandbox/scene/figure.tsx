import { useFrame } from "@react-three/fiber";
import { memo, useRef, useState, type ReactNode } from "react";
import { MathUtils, type Group } from "three";
import { SEAT_LOOKS } from "@/components/ui/seat-badge";
import { STATE_LOOKS } from "@/components/ui/state-badge";
import { usePalette } from "@/components/ui/use-palette";
import { Label } from "@/components/viewport/label";
import { Mannequin } from "@/components/viewport/mannequin";
import type { CharacterView } from "@/lib/sandbox/session/frame";
import { usePlayer } from "../player/use-player";
import { Gliding } from "./gliding";

interface FigureProps {
  character: CharacterView;
  isControlled: boolean;
  isNamed: boolean;
}

/** A pawn. A seated one belongs inside its vehicle's group, and takes the colour of its seat. */
export const Figure = memo(function Figure({ character, isControlled, isNamed }: FigureProps): ReactNode {
  const player = usePlayer();
  const palette = usePalette();
  const { id, name, state, position, attachment, heading, progress } = character;
  const [facing, setFacing] = useState(heading ?? 0);
  if (heading !== null && heading !== facing) setFacing(heading);
  const stateColour = palette[STATE_LOOKS[state].color];
  const colour = attachment && state === "VehicleControlled" ? palette[SEAT_LOOKS[attachment.seat].color] : stateColour;

  return (
    <Gliding position={attachment?.offset ?? position!} angles={[0, 0, 0]}>
      <Mannequin
        pose={attachment ? "seated" : heading === null ? "standing" : "walking"}
        colour={colour}
        rotation-z={attachment ? 0 : MathUtils.degToRad(facing)}
        onClick={(event) => {
          event.stopPropagation();
          if (event.delta < 4) player.takeControl(id);
        }}
      />
      {isControlled && !attachment && (
        <mesh position={[0, 0, 0.4]}>
          <ringGeometry args={[15, 17.5, 40]} />
          <meshBasicMaterial color={palette.accent} />
        </mesh>
      )}
      {progress !== null && <ProgressRing progress={progress} colour={stateColour} />}
      {isNamed && (
        <Label
          position={[0, 0, attachment ? 72 : 80]}
          colour={stateColour}
          text={name}
          priority={Number(isControlled)}
        />
      )}
    </Gliding>
  );
});

const RING_SEGMENTS = 48;

/** Fills clockwise around the figure as its handoff goes on. It faces the camera, and shows through the vehicle. */
function ProgressRing({ progress, colour }: { progress: number; colour: string }): ReactNode {
  const ring = useRef<Group>(null!);
  useFrame(({ camera }) => {
    ring.current.parent!.getWorldQuaternion(ring.current.quaternion).invert().multiply(camera.quaternion);
  });
  return (
    <group ref={ring} position={[0, 0, 40]}>
      {[1, progress].map((share, layer) => (
        <mesh key={layer} renderOrder={20 + layer} scale={[-1, 1, 1]}>
          <ringGeometry
            args={[21, 26, RING_SEGMENTS, 1, Math.PI / 2]}
            drawRange-count={6 * Math.ceil(share * RING_SEGMENTS)}
          />
          <meshBasicMaterial color={colour} transparent opacity={layer === 0 ? 0.25 : 1} depthTest={false} />
        </mesh>
      ))}
    </group>
  );
}
