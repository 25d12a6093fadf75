import type { DestinationFault } from "@/lib/space/destination";
import type { ExitOrder, SeatClaim } from "./states";

/** What the conditions may ask about the world. */
export interface Facts<Character> {
  readonly tick: number;
  /** It exists and is not suspended. */
  vehicleResolves(vehicle: string): boolean;
  hasAccess(who: Character, claim: SeatClaim): boolean;
  isInRange(who: Character, vehicle: string): boolean;
  seatIsFree(claim: SeatClaim): boolean;
  /** Of the order's point or, with no order, of the vehicle's exit point as it is now. */
  destinationFault(who: Character, order: ExitOrder | null): DestinationFault | null;
  hasPawn(who: Character): boolean;
  isAttached(who: Character): boolean;
  /** The vehicle that the pawn is attached to resolves, and lists the character in a seat. */
  isListed(who: Character): boolean;
  hasGroundAndRoom(who: Character): boolean;
}

/** The only two changes that the coordinator makes to the world, one for each commit. */
export interface Seating<Character> {
  sitDown(who: Character, claim: SeatClaim): void;
  getOut(who: Character, order: ExitOrder | null): void;
}
