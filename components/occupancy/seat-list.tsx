import type { ReactElement } from "react";
import { Badge } from "@/components/ui/badge";
import { SEATS } from "@/lib/vehicle/seats";
import { holderOf } from "@/lib/protocol/occupants";
import type { Report } from "@/lib/protocol/report";
import type { Names } from "@/lib/diagnosis/wording";
import { SeatHolder } from "./seat-holder";

interface SeatListProps {
  report: Report;
  names: Names;
  /** The ids of the vehicles to show. All, if left out. */
  vehicles?: string[];
}

/** Who holds each seat of each vehicle. */
export function SeatList({ report, names, vehicles }: SeatListProps): ReactElement {
  const parents = new Map(report.characters.map(({ id, pawn }) => [id, pawn?.parent]));
  const shown = report.vehicles.filter(({ id }) => vehicles?.includes(id) ?? true);
  if (shown.length === 0) return <p className="text-muted">There are no vehicles.</p>;
  return (
    <ul aria-label="Seats" className="flex flex-col gap-2.5">
      {shown.map((vehicle) => (
        <li key={vehicle.id} aria-label={names.vehicle(vehicle.id)} className="grid grid-cols-2 gap-x-3 gap-y-1">
          <p className="col-span-2 flex items-center gap-2">
            <span className="truncate font-medium">{names.vehicle(vehicle.id)}</span>
            {vehicle.suspended && <Badge tone="warning">Suspended</Badge>}
          </p>
          {SEATS.map((seat) => {
            const holder = holderOf(vehicle, seat);
            return (
              <SeatHolder key={seat} seat={seat} ghost={holder !== null && parents.get(holder) !== vehicle.id}>
                {holder !== null && names.character(holder)}
              </SeatHolder>
            );
          })}
        </li>
      ))}
    </ul>
  );
}
