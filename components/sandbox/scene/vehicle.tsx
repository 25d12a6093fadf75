import { memo, useMemo, type ReactNode } from "react";
import { usePalette } from "@/components/ui/use-palette";
import { Label } from "@/components/viewport/label";
import { Mannequin } from "@/components/viewport/mannequin";
import { OffsetMarker } from "@/components/viewport/offset-marker";
import { Vehicle } from "@/components/viewport/vehicle";
import type { Finding } from "@/lib/diagnosis/findings";
import { boundsOfBody } from "@/lib/space/body";
import { boxOfBounds, type Box } from "@/lib/space/box";
import type { VehicleView } from "@/lib/sandbox/session/frame";
import { raise } from "@/lib/space/vector";
import { seatOffset } from "@/lib/vehicle/seats";
import { useIsSideBySide, useNames, usePlayer, useSandbox } from "../player/use-player";
import { Gliding } from "./gliding";
import { Outline } from "./outline";
import { useDrag } from "./use-drag";

const Bodywork = memo(Vehicle);

interface SandboxVehicleProps {
  vehicle: VehicleView;
  findings: Finding[];
  /** Whether it is the one that the character under control would get into or out of. */
  isCurrent: boolean;
  /** Its occupants. */
  children: ReactNode;
}

/** A click picks it, and then it can be dragged. Until then a drag turns the camera, as it does anywhere else. */
export function SandboxVehicle({ vehicle, findings, isCurrent, children }: SandboxVehicleProps): ReactNode {
  const { id, angles, scale, offsets, suspended } = vehicle;
  const player = usePlayer();
  const palette = usePalette();
  const isFixed = useIsSideBySide();
  const { appearance } = useSandbox(({ info }) => info.vehicles.get(id)!);
  const isPicked = useSandbox(({ picked }) => picked?.kind === "vehicle" && picked.id === id);
  const box = useMemo(() => boxOfBounds(boundsOfBody(appearance.body)), [appearance]);
  const drag = useDrag(vehicle.position, (position) => player.edit({ do: "placeVehicle", vehicle: id, position }));
  return (
    <Gliding position={drag.position} angles={angles}>
      <group scale={scale}>
        <Bodywork appearance={appearance} seeThrough={suspended} />
        {appearance.shapeId === null && <RunningGear box={box} />}
        <mesh
          visible={false}
          position={box.center}
          scale={box.size}
          onPointerDown={(event) => isPicked && drag.start(event)}
          onClick={(event) => {
            event.stopPropagation();
            if (event.delta < 4 && !isFixed) player.set({ picked: { kind: "vehicle", id } });
          }}
          onPointerMissed={() => isPicked && player.set({ picked: null })}
        >
          <boxGeometry />
        </mesh>
        {isPicked && <Outline box={box} colour={palette.accent} />}
        {isCurrent && <OffsetMarker name="exitOffset" position={offsets.exitOffset} />}
        {suspended && <Label position={box.center} colour={palette.warning} text="Suspended" />}
        <Ghosts vehicle={vehicle} findings={findings} />
        {children}
      </group>
    </Gliding>
  );
}

function Ghosts({ vehicle: { id, offsets }, findings }: { vehicle: VehicleView; findings: Finding[] }): ReactNode {
  const { unavailable } = usePalette();
  const names = useNames();
  return findings
    .filter(({ code, vehicle }) => code === "ghost-occupant" && vehicle === id)
    .map(({ who, seat }) => {
      const offset = seatOffset(offsets, seat!);
      return (
        <group key={`${who} ${seat}`}>
          <Mannequin ghost pose="seated" colour={unavailable} position={offset} />
          <Label position={raise(offset, 72)} colour={unavailable} text={`Ghost of ${names.character(who)}`} />
        </group>
      );
    });
}

/** Wheels and lamps, within the box of a vehicle that has no shape, to show which way it faces and which way is up. */
const RunningGear = memo(function RunningGear({ box }: { box: Box }): ReactNode {
  const [length, width, height] = box.size;
  const radius = Math.min(14, height / 3, length / 8);
  return (
    <group position={box.center}>
      <Outline box={{ center: [0, 0, 0], size: box.size }} colour="#7b8394" />
      {[1, -1].flatMap((end) =>
        [1, -1].map((side) => (
          <group key={`${end} ${side}`}>
            <mesh position={[end * length * 0.3, side * (width / 2 - 3.5), radius - height / 2]}>
              <cylinderGeometry args={[radius, radius, 8, 20]} />
              <meshLambertMaterial color="#33363f" />
            </mesh>
            <mesh position={[(end * length) / 2, side * width * 0.33, 0]} scale={[1.5, width / 6, 6]}>
              <boxGeometry />
              <meshBasicMaterial color={end > 0 ? "#ffe9a6" : "#d6454d"} />
            </mesh>
          </group>
        )),
      )}
    </group>
  );
});
