import { UNCALIBRATED } from "@/lib/layout/calibration";
import type { Appearance } from "@/lib/layout/schemas";
import type { Box } from "@/lib/space/box";

/** Drawn for a vehicle whose shape the fleet does not know. */
export const PLACEHOLDER_BOX: Box = { center: [0, 0, 28], size: [180, 72, 56] };

export const PLACEHOLDER: Appearance = { shapeId: null, calibration: UNCALIBRATED, body: { boxes: [PLACEHOLDER_BOX] } };
