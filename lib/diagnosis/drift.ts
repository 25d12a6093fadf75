import { OFFSET_NAMES, type OffsetName, type Offsets } from "@/lib/vehicle/offsets";
import { distance, type Vec3 } from "@/lib/space/vector";

/** Less than this is the rounding of a 32-bit float or of a hand-typed number. */
const DRIFT_TOLERANCE = 0.1;

export interface Drift {
  offset: OffsetName;
  published: Vec3;
  reported: Vec3;
  distance: number;
}

/** Where the offsets that a host uses differ from those that were published. */
export function offsetDrift(published: Offsets, reported: Offsets): Drift[] {
  return OFFSET_NAMES.map((offset) => ({
    offset,
    published: published[offset],
    reported: reported[offset],
    distance: distance(published[offset], reported[offset]),
  })).filter((drift) => drift.distance > DRIFT_TOLERANCE);
}
