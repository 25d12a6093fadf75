import type { Body } from "@/lib/space/body";
import type { Offsets } from "@/lib/vehicle/offsets";
import type { Seat } from "@/lib/vehicle/seats";

/** What a report does not carry. `undefined` is the answer for an id that the fleet does not know. */
export interface FleetLookup {
  mayEnter(who: string, vehicle: string, seat: Seat): boolean | undefined;
  /** Asked only about vehicles whose offsets the report leaves out. */
  offsetsOf?(vehicle: string): Offsets | undefined;
  bodyOf?(vehicle: string): Body | undefined;
  hasVehicle?(id: string): boolean;
}
