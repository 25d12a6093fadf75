"use client";

import type { ReactElement } from "react";
import { Label } from "@/components/viewport/label";
import { Occupant } from "@/components/viewport/occupant";
import { OffsetMarker } from "@/components/viewport/offset-marker";
import { OrbitCamera } from "@/components/viewport/orbit-camera";
import { PLACEHOLDER } from "@/components/viewport/placeholder";
import { Stage } from "@/components/viewport/stage";
import { boundsWhenTurned, eulerOf } from "@/components/viewport/turned";
import { Vehicle } from "@/components/viewport/vehicle";
import { OFFSET_OF_SEAT, SEATS } from "@/lib/vehicle/seats";
import { pointOn, seatPoint } from "@/lib/diagnosis/diagnose";
import { holderOf } from "@/lib/protocol/occupants";
import type { Report } from "@/lib/protocol/report";
import { boundsOfPoints, centerOf, sizeOf } from "@/lib/space/box";
import type { Appearance } from "@/lib/layout/schemas";
import { PLAYER } from "@/lib/space/player";
import { pointToLocal, transformOf } from "@/lib/space/transform";
import { raise, ZERO, type Vec3 } from "@/lib/space/vector";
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
  const shown = appearance ?? PLACEHOLDER;
  const [pitch, , roll] = reported.angles;
  const staged = { ...reported, position: ZERO, angles: [pitch, 0, roll] as const };
  const rotation = eulerOf(staged.angles);
  const inWorld = transformOf(reported.position, reported.angles, reported.scale);

  const figures = SEATS.flatMap((seat) => {
    const holder = holderOf(reported, seat);
    const pawn = report.characters.find(({ id }) => id === holder)?.pawn;
    if (pawn?.parent === reported.id)
      return [{ seat, ghost: false, position: pointOn(staged, pointToLocal(inWorld, pawn.position)) }];
    return holder !== null && offsets ? [{ seat, ghost: true, position: seatPoint(staged, offsets, seat) }] : [];
  });
  const exit = offsets && pointOn(staged, offsets.exitOffset);

  const { min, max } = boundsWhenTurned(shown.body, staged.angles, reported.scale);
  const standing: Vec3[] = exit ? [exit, raise(exit, PLAYER.height)] : [];
  const all = boundsOfPoints([min, max, ...standing]);
  return (
    <Stage label={`${name} as it stands`} withoutWebGL="The rest works." groundZ={min[2]}>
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
