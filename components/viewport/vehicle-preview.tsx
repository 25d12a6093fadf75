"use client";

import type { ReactNode } from "react";
import { boundsOfBody } from "@/lib/space/body";
import { OFFSET_NAMES, type Offsets } from "@/lib/vehicle/offsets";
import type { Appearance } from "@/lib/layout/schemas";
import { boxAround } from "./framing";
import { Occupant } from "./occupant";
import { OrbitCamera } from "./orbit-camera";
import { Stage } from "./stage";
import { Vehicle } from "./vehicle";

interface VehiclePreviewProps {
  label: string;
  appearance: Appearance;
  offsets: Offsets | null;
}

/** A vehicle with a figure at each offset, to turn and look at. Import it lazily: it brings all the 3D code. */
export function VehiclePreview({ label, appearance, offsets }: VehiclePreviewProps): ReactNode {
  const subject = boxAround(appearance.body, Object.values(offsets ?? {}));
  return (
    <Stage
      label={label}
      withoutWebGL="Everything else on this page works."
      groundZ={boundsOfBody(appearance.body).min[2]}
    >
      <OrbitCamera subject={subject} frameKey={subject.size.join()} />
      <Vehicle appearance={appearance} />
      {offsets && OFFSET_NAMES.map((name) => <Occupant key={name} name={name} position={offsets[name]} />)}
    </Stage>
  );
}
