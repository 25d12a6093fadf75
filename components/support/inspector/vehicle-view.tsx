"use client";

import type { ReactElement } from "react";
import { Euler, MathUtils } from "three";
import { Label } from "@/components/viewport/label";
import { Occupant } from "@/components/viewport/occupant";
import { OffsetMarker } from "@/components/viewport/offset-marker";
import { OrbitCamera } from "@/components/viewport/orbit-camera";
import { Stage } from "@/components/viewport/stage";
import { Vehicle } from "@/components/viewport/vehicle";
import { OFFSET_OF_SEAT, SEATS } from "@/lib/vehicle/seats";
import { pointOn, seatPoint } from "@/lib/diagnosis/diagnose";
import { holderOf } from "@/lib/protocol/occupants";
import type { Report } from "@/lib/protocol/report";
import { boundsOfBody } from "@/lib/space/body";
import { boundsOfPoints, centerOf, sizeOf } from "@/lib/space/box";
import { UNCALIBRATED } from "@/lib/layout/calibration";
import type { Appearance } from "@/lib/layout/schemas";
import { PLAYER } from "@/lib/space/player";
import { pointToLocal, transformOf } from "@/lib/space/transform";
import { raise, ZERO, type Vec3 } from "@/lib/space/vector";
import { PLACEHOLDER_BOX } from "@/components/support/placeholder-box";
import type { InspectionDetails } from "./details";

interface VehicleViewProps {
  vehicle: NonNullable<InspectionDetails["vehicle"]>;
  appearance: Appearance | null;
  report: Report;
}

/** A vehicle tilted as its host reports it, with who is in it and its exit point. The camera turns with its heading. */
export function VehicleView({
  vehicle: { name, reported, offsets },
  appearance,
  report,
}: VehicleViewProps): ReactElement {
  const shown = appearance ?? { shapeId: null, calibration: UNCALIBRATED, body: { boxes: [PLACEHOLDER_BOX] } };
  const [pitch, , roll] = reported.angles;
  const staged = { ...reported, position: ZERO, angles: [pitch, 0, roll] as const };
  const rotation = new Euler(MathUtils.degToRad(roll), MathUtils.degToRad(pitch), 0, "ZYX");
  const inWorld = transformOf(reported.position, reported.angles, reported.scale);

  const figures = SEATS.flatMap((seat) => {
    const holder = holderOf(reported, seat);
    const pawn = report.characters.find(({ id }) => id === holder)?.pawn;
    if (pawn?.parent === reported.id)
      return [{ seat, ghost: false, position: pointOn(staged, pointToLocal(inWorld, pawn.position)) }];
    return holder !== null && offsets ? [{ seat, ghost: true, position: seatPoint(staged, offsets, seat) }] : [];
  });
  const exit = offsets && pointOn(staged, offsets.exitOffset);

  const { min, max } = boundsOfBody(shown.body);
  const corners = [min, max].flatMap(([x]) =>
    [min, max].flatMap(([, y]) => [min, max].map(([, , z]) => pointOn(staged, [x, y, z]))),
  );
  const standing: Vec3[] = exit ? [exit, raise(exit, PLAYER.height)] : [];
  const all = boundsOfPoints([...corners, ...standing]);
  return (
    <Stage label={`${name} as it stands`} withoutWebGL="The rest works." groundZ={boundsOfPoints(corners).min[2]}>
      <OrbitCamera
        subject={{ center: centerOf(all), size: sizeOf(all) }}
        from={[0.85, exit && exit[1] < 0 ? -1 : 1, 0.55]}
        frameKey={reported.id}
      />
      <Vehicle appearance={shown} rotation={rotation} scale={reported.scale} seeThrough={figures.length > 0} />
      {figures.map(({ seat, ...figure }) => (
        <Occupant key={seat} name={OFFSET_OF_SEAT[seat]} rotation={rotation} {...figure} />
      ))}
      {exit && <Occupant name="exitOffset" position={exit} ghost />}
      {exit && <OffsetMarker name="exitOffset" position={exit} />}
      {exit && <Label position={raise(exit, PLAYER.height + 4)} text="Exit" />}
    </Stage>
  );
}
