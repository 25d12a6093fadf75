import { Car, CarFront } from "lucide-react";
import type { ReactElement } from "react";
import type { TrialId } from "@/lib/layout/parking";

interface Picture {
  /** From the side, with the nose to the right. Otherwise from behind, so that left is left. */
  sideOn?: boolean;
  /** In degrees, of the ground with all on it. */
  slope?: number;
  roll?: number;
  /** Where upright lines stand, from −16 to 16. */
  walls?: number[];
  neighbours?: number[];
}

const PICTURES: Record<TrialId, Picture> = {
  flat: { sideOn: true },
  uphill: { sideOn: true, slope: -20 },
  downhill: { sideOn: true, slope: 20 },
  "leaning-left": { slope: -20 },
  "leaning-right": { slope: 20 },
  "on-left-side": { roll: -90 },
  "on-right-side": { roll: 90 },
  "upside-down": { roll: 180 },
  "wall-left": { walls: [-12] },
  "wall-right": { walls: [12] },
  "wall-ahead": { sideOn: true, walls: [13] },
  "wall-behind": { sideOn: true, walls: [-13] },
  "between-cars": { neighbours: [-20, 20] },
};

export function TrialPicture({ id }: { id: TrialId }): ReactElement {
  const { sideOn, slope = 0, roll = 0, walls = [], neighbours = [] } = PICTURES[id];
  const Vehicle = sideOn ? Car : CarFront;
  return (
    <span aria-hidden className="relative block h-6 w-9 text-muted" style={{ rotate: `${slope}deg` }}>
      {[0, ...neighbours].map((x) => (
        <Vehicle
          key={x}
          className="absolute top-0.5 left-2 size-5!"
          style={{ rotate: `${roll}deg`, translate: x * 0.8, scale: x ? 0.6 : 1, opacity: x ? 0.6 : 1 }}
        />
      ))}
      {walls.map((x) => (
        <span key={x} className="absolute bottom-0.5 left-1/2 -ml-px h-5 w-0.5 bg-current" style={{ translate: x }} />
      ))}
      <span className="absolute inset-x-0 bottom-0.5 h-px bg-current" />
    </span>
  );
}
