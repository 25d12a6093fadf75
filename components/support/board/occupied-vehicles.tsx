import { memo, type ReactElement } from "react";
import { SeatHolder } from "@/components/occupancy/seat-holder";
import { ButtonLink } from "@/components/ui/button";
import { None } from "@/components/ui/cells";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { SEATS } from "@/lib/vehicle/seats";
import type { HostView, VehicleSeats } from "@/lib/api/contract/desk";
import type { Inspect } from "@/components/support/desk-params";
import { VehicleName } from "@/components/support/vehicle-name";

const ROW_PX = 40;
const byPlate = new Intl.Collator("en", { numeric: true });
const ghostsIn = (vehicle: VehicleSeats): number => SEATS.filter((seat) => vehicle[seat]?.ghost).length;

interface OccupiedVehiclesProps {
  host: HostView;
  maxRows: number;
  onInspect: Inspect;
}

/** A host's occupied vehicles, ghosts first if they do not all fit. Only changed rows are rendered, and only tables in view laid out. */
export const OccupiedVehicles = memo(function OccupiedVehicles({
  host,
  maxRows,
  onInspect,
}: OccupiedVehiclesProps): ReactElement {
  const { id, name, rides } = host;
  if (rides.length === 0) return <p className="px-4 pb-3 text-muted">Nobody is in a vehicle.</p>;
  const isCut = rides.length > maxRows;
  const shown = rides
    .toSorted((a, b) => (isCut ? ghostsIn(b) - ghostsIn(a) : 0) || byPlate.compare(a.name, b.name))
    .slice(0, maxRows);
  return (
    <div
      style={{ contentVisibility: "auto", containIntrinsicHeight: `${(shown.length + 1 + Number(isCut)) * ROW_PX}px` }}
    >
      <Table label={`Seats on ${name}`} className="border-t [&_table]:table-fixed">
        <thead>
          <tr>
            <Th className="w-28 sm:w-1/5">Vehicle</Th>
            <Th className="w-1/5 max-sm:hidden">Model</Th>
            {SEATS.map((seat) => (
              <Th key={seat}>{seat}</Th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((vehicle) => (
            <VehicleRow key={vehicle.id} hostId={id} vehicle={vehicle} onInspect={onInspect} />
          ))}
        </tbody>
      </Table>
      {isCut && (
        <div className="border-t px-2 py-1.5">
          <ButtonLink size="sm" variant="ghost" href={`/desk?host=${encodeURIComponent(id)}`}>
            Show all {rides.length} on {name}
          </ButtonLink>
        </div>
      )}
    </div>
  );
});

const VehicleRow = memo(function VehicleRow(props: {
  hostId: string;
  vehicle: VehicleSeats;
  onInspect: Inspect;
}): ReactElement {
  const { hostId, vehicle, onInspect } = props;
  return (
    <Tr>
      <Td className="overflow-hidden pr-0">
        <VehicleName vehicle={vehicle} />
      </Td>
      <Td className="truncate text-muted max-sm:hidden">{vehicle.model ?? <None />}</Td>
      {SEATS.map((seat) => {
        const holder = vehicle[seat];
        return (
          <Td key={seat} className="max-sm:pr-0">
            {holder ? (
              <button
                type="button"
                onClick={() => onInspect({ hostId, characterId: holder.id })}
                className="block max-w-full rounded py-1 underline-offset-2 hover:underline"
              >
                <SeatHolder seat={seat} ghost={holder.ghost}>
                  {holder.name}
                </SeatHolder>
              </button>
            ) : (
              <SeatHolder seat={seat} />
            )}
          </Td>
        );
      })}
    </Tr>
  );
});
