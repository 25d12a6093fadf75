"use client";

import { useThree } from "@react-three/fiber";
import { useLayoutEffect, useMemo, useRef, type ReactElement, type ReactNode } from "react";
import { Vector3 } from "three";
import { usePalette } from "@/components/ui/use-palette";
import { Label } from "@/components/viewport/label";
import { OffsetMarker } from "@/components/viewport/offset-marker";
import { OrbitCamera } from "@/components/viewport/orbit-camera";
import { PLACEHOLDER } from "@/components/viewport/placeholder";
import { Stage } from "@/components/viewport/stage";
import { boundsWhenTurned, eulerOf } from "@/components/viewport/turned";
import type { Controls } from "@/components/viewport/use-controls";
import { Vehicle } from "@/components/viewport/vehicle";
import type { Replay } from "@/lib/api/contract/replays";
import { pointOn } from "@/lib/diagnosis/diagnose";
import { frameIndexAt, groundHeights, placeOf, reportAt, troubleAt } from "@/lib/diagnosis/recording/motion";
import { faultFrame } from "@/lib/diagnosis/recording/recording";
import type { Appearance } from "@/lib/layout/schemas";
import type { ReportedVehicle } from "@/lib/protocol/report";
import { PLAYER } from "@/lib/space/player";
import { rotate, rotationFromAngles } from "@/lib/space/transform";
import { add, dot, ONE, raise, times, ZERO, type Vec3 } from "@/lib/space/vector";
import { People } from "./people";
import { namesIn } from "./wording";

const FRAMED: Vec3 = [230, 230, 130];
/** The camera follows a fall no further, which keeps its beginning in the picture. */
const MAX_SINK = 50;

/** One moment of a recording. The camera follows the character, and the pointer turns it. */
export function ReplayScene({ replay, time }: { replay: Replay; time: number }): ReactElement {
  const { frames, who, exit } = replay;
  const names = namesIn(replay);
  const { grounds, places } = useMemo(() => pathIn(replay), [replay]);
  const index = frameIndexAt(frames, time);
  const report = reportAt(frames, time);
  const ground = grounds[index]!;
  const place = placeOf(report, who) ?? places.slice(0, index + 1).findLast(Boolean) ?? places.find(Boolean) ?? ZERO;
  const focus: Vec3 = [place[0], place[1], Math.max(place[2], ground - MAX_SINK) + 24];
  const exitVehicle = frames.find(({ at }) => at === exit?.at)?.report.vehicles.find(({ id }) => id === exit?.vehicle);
  const blamed = exitVehicle ?? faultFrame(frames).report.vehicles.find(({ id }) => id === replay.vehicle);

  return (
    <Stage
      label={`${names.character(who)} and what was near, in 3D`}
      withoutWebGL="The list of what happened still works."
      groundZ={ground}
    >
      <OrbitCamera subject={{ center: focus, size: FRAMED }} from={viewOf(blamed, exit?.offset ?? [0, 1, 0])} />
      <Follow focus={focus} />
      {report.vehicles.map(
        (vehicle) =>
          !vehicle.impossible && (
            <Vehicle
              key={vehicle.id}
              appearance={appearanceOf(replay, vehicle)}
              position={vehicle.position}
              rotation={eulerOf(vehicle.angles)}
              scale={scaleOf(replay, vehicle)}
            />
          ),
      )}
      {place[2] < ground - PLAYER.stepHeight && <Sunken place={place} ground={ground} />}
      <People replay={replay} report={report} index={index} ground={ground} focus={focus} />
      <Trail places={places} count={index + 1} />
      {exit?.offset && exitVehicle && time >= exit.at && (
        <ExitMark position={pointOn(exitVehicle, exit.offset)} isRefused={exit.seenAt === null} />
      )}
    </Stage>
  );
}

function appearanceOf({ vehicles, models }: Replay, { id }: ReportedVehicle): Appearance {
  const modelId = vehicles.find((vehicle) => vehicle.id === id)?.modelId;
  return models.find((model) => model.id === modelId)?.appearance ?? PLACEHOLDER;
}

function scaleOf(replay: Replay, vehicle: ReportedVehicle): Vec3 {
  return vehicle.scale ?? appearanceOf(replay, vehicle).scale ?? ONE;
}

function pathIn(replay: Replay): { grounds: number[]; places: (Vec3 | undefined)[] } {
  const { frames, who } = replay;
  const bottomOf = (vehicle: ReportedVehicle): number =>
    vehicle.position[2] +
    boundsWhenTurned(appearanceOf(replay, vehicle).body, vehicle.angles, scaleOf(replay, vehicle)).min[2];
  return {
    grounds: groundHeights(frames, who, troubleAt(replay), bottomOf),
    places: frames.map(({ report }) => placeOf(report, who)),
  };
}

/** From ahead of the vehicle, on the side of its exit. */
function viewOf(vehicle: ReportedVehicle | undefined, exitOffset: Vec3): Vec3 | undefined {
  if (!vehicle) return undefined;
  const { forward, left } = rotationFromAngles([0, vehicle.angles[1], 0]);
  const side = dot(rotate(rotationFromAngles(vehicle.angles), exitOffset), left) < 0 ? -1 : 1;
  return raise(add(times(forward, 0.85), times(left, side)), 0.45);
}

/** Carries the camera along with its subject, however it has been turned and panned. */
function Follow({ focus: [x, y, z] }: { focus: Vec3 }): null {
  const controls = useThree((state) => state.controls) as Controls | null;
  const invalidate = useThree((state) => state.invalidate);
  const last = useRef(new Vector3(x, y, z));
  useLayoutEffect(() => {
    if (!controls) return;
    const shift = new Vector3(x, y, z).sub(last.current);
    last.current.add(shift);
    controls.target.add(shift);
    controls.object.position.add(shift);
    controls.update();
    invalidate();
  }, [controls, invalidate, x, y, z]);
  return null;
}

/** A dot for each report so far. */
function Trail({ places, count }: { places: (Vec3 | undefined)[]; count: number }): ReactElement {
  const { accent } = usePalette();
  const points = useMemo(() => new Float32Array(places.flatMap((place) => place ?? [])), [places]);
  return (
    <points frustumCulled={false} renderOrder={8}>
      <bufferGeometry key={points.length} drawRange-count={places.slice(0, count).filter(Boolean).length}>
        <bufferAttribute attach="attributes-position" args={[points, 3]} />
      </bufferGeometry>
      <pointsMaterial color={accent} size={4} sizeAttenuation={false} transparent opacity={0.7} depthTest={false} />
    </points>
  );
}

/** The grid can be seen through, so this shows that someone is under it: a hole in the ground, and a line down from it. */
function Sunken({ place: [x, y, z], ground }: { place: Vec3; ground: number }): ReactElement {
  const { accent } = usePalette();
  return (
    <group position={[x, y, ground]}>
      <mesh renderOrder={7}>
        <circleGeometry args={[2 * PLAYER.radius, 32]} />
        <meshBasicMaterial color={accent} transparent opacity={0.3} depthTest={false} />
      </mesh>
      <mesh position-z={(z - ground) / 2} scale={[1, 1, ground - z]} renderOrder={7}>
        <boxGeometry />
        <meshBasicMaterial color={accent} transparent opacity={0.6} depthTest={false} />
      </mesh>
    </group>
  );
}

function ExitMark({ position, isRefused }: { position: Vec3; isRefused: boolean }): ReactNode {
  const { danger } = usePalette();
  return (
    <>
      <OffsetMarker name="exitOffset" position={position} colour={danger} />
      <Label position={raise(position, 5)} colour={danger} text={isRefused ? "Refused exit" : "Exit"} />
    </>
  );
}
