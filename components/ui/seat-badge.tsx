import { Armchair, DoorOpen, Hand, LifeBuoy } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { Level } from "@/lib/access/levels";
import { Badge } from "./badge";

/** How the three points of a layout look, everywhere. `color` is a key of `usePalette()`. */
export const SEAT_LOOKS = {
  Driver: { icon: LifeBuoy, color: "driver", className: "text-driver" },
  Passenger: { icon: Armchair, color: "passenger", className: "text-passenger" },
  Exit: { icon: DoorOpen, color: "exit", className: "text-exit" },
} as const;

export function SeatBadge({ seat, children }: { seat: keyof typeof SEAT_LOOKS; children?: ReactNode }): ReactElement {
  const { icon, className } = SEAT_LOOKS[seat];
  return (
    <Badge icon={icon} className={className}>
      {children ?? seat}
    </Badge>
  );
}

/** A level takes the look of the seat that it opens. */
export function LevelBadge({ level }: { level: Level }): ReactElement {
  if (level === "Use") return <Badge icon={Hand}>Use</Badge>;
  return <SeatBadge seat={level === "Drive" ? "Driver" : "Passenger"}>{level}</SeatBadge>;
}
