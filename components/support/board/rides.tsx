import { memo, type ReactElement } from "react";
import { SeatHolder } from "@/components/occupancy/seat-holder";
import { None } from "@/components/ui/cells";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { SEATS } from "@/lib/access/levels";
import type { Ride } from "@/lib/api/contract/desk";
import type { Inspect } from "../desk-params";
import { VehicleName } from "../vehicle-name";

interface RidesProps {
  hostId: string;
  hostName: string;
  rides: Ride[];
  onInspect: Inspect;
}

const byPlate = new Intl.Collator("en", { numeric: true });

/** A host's occupied vehicles. Most reports move nobody in or out, and so draw nothing here. */
export const Rides = memo(function Rides({ hostId, hostName, rides, onInspect }: RidesProps): ReactElement {
  if (rides.length === 0) return <p className="px-4 pb-3 text-muted">Nobody is in a vehicle.</p>;
  return (
    <Table label={`Seats on ${hostName}`} className="border-t [&_table]:table-fixed">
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
        {rides
          .toSorted((a, b) => byPlate.compare(a.name, b.name))
          .map((ride) => (
            <Tr key={ride.id}>
              <Td className="overflow-hidden pr-0">
                <VehicleName vehicle={ride} />
              </Td>
              <Td className="truncate text-muted max-sm:hidden">{ride.model ?? <None />}</Td>
              {SEATS.map((seat) => {
                const holder = ride[seat];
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
          ))}
      </tbody>
    </Table>
  );
});
