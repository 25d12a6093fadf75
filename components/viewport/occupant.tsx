import type { ComponentProps, ReactNode } from "react";
import { usePalette } from "@/components/ui/use-palette";
import type { OffsetName } from "@/lib/vehicle/offsets";
import { Mannequin } from "./mannequin";
import { OFFSET_COLOURS } from "./offset-marker";

type OccupantProps = Omit<ComponentProps<typeof Mannequin>, "pose" | "colour"> & { name: OffsetName };

/** The figure that stands for an offset, in its colour: seated in a seat, and standing at the exit. */
export function Occupant({ name, ...figure }: OccupantProps): ReactNode {
  const colour = usePalette()[OFFSET_COLOURS[name]];
  return <Mannequin pose={name === "exitOffset" ? "standing" : "seated"} colour={colour} {...figure} />;
}
