import { CarFront, CircleSlash, Footprints, LogIn, LogOut } from "lucide-react";
import type { ReactElement } from "react";
import { Badge } from "./badge";

/** How the five states look, everywhere. `color` is a key of `usePalette()`. */
export const STATE_LOOKS = {
  PlayerControlled: { icon: Footprints, color: "player-controlled", className: "text-player-controlled" },
  Entering: { icon: LogIn, color: "entering", className: "text-entering" },
  VehicleControlled: { icon: CarFront, color: "vehicle-controlled", className: "text-vehicle-controlled" },
  Exiting: { icon: LogOut, color: "exiting", className: "text-exiting" },
  Unavailable: { icon: CircleSlash, color: "unavailable", className: "text-unavailable" },
} as const;

export function StateBadge({ state }: { state: keyof typeof STATE_LOOKS }): ReactElement {
  const { icon, className } = STATE_LOOKS[state];
  return (
    <Badge icon={icon} className={className}>
      {state}
    </Badge>
  );
}
