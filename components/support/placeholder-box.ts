import type { Box } from "@/lib/space/box";

/** Drawn for a vehicle whose shape the fleet does not know. */
export const PLACEHOLDER_BOX: Box = { center: [0, 0, 28], size: [180, 72, 56] };
