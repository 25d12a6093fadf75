import { Ghost } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { SEAT_LOOKS } from "@/components/ui/seat-badge";
import type { Seat } from "@/lib/vehicle/seats";

interface SeatHolderProps {
  seat: Seat;
  /** The seat is recorded for someone whose pawn is not in the vehicle. */
  ghost?: boolean;
  /** The holder's name, or nothing for an empty seat. */
  children?: ReactNode;
}

export function SeatHolder({ seat, ghost, children }: SeatHolderProps): ReactElement {
  const { icon: Icon, className } = SEAT_LOOKS[seat];
  return (
    <span className="flex min-w-0 items-center gap-1.5" title={`${seat} seat`}>
      <Icon className={cn("size-3.5", children ? className : "text-faint")} />
      <span className="sr-only">{seat}: </span>
      {children ? <span className="truncate">{children}</span> : <span className="text-faint">Empty</span>}
      {ghost && (
        <span className="flex shrink-0 items-center gap-0.5 text-xs text-warning">
          <Ghost className="size-3.5" />
          <span className="max-sm:sr-only">ghost</span>
        </span>
      )}
    </span>
  );
}
