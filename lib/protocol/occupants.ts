import { SEATS, type Seat } from "@/lib/vehicle/seats";
import type { HeldSeat, Report, ReportedCharacter, ReportedVehicle } from "./report";

/** The two records that should agree: what is reported of a character, and the seats that name it. */
export interface Occupant {
  character: ReportedCharacter;
  seats: HeldSeat[];
  /** The vehicle that its pawn is attached to, if the report has it. */
  parent: ReportedVehicle | undefined;
}

export function holderOf(vehicle: ReportedVehicle, seat: Seat): string | null {
  return seat === "Driver" ? vehicle.driver : vehicle.passenger;
}

/** Everyone in a report, by id. A game forgets who has left, so a holder that is not listed counts as gone. */
export function occupantsOf(report: Report): Map<string, Occupant> {
  const vehicles = new Map(report.vehicles.map((vehicle) => [vehicle.id, vehicle]));
  const occupants = new Map<string, Occupant>();
  for (const character of report.characters) {
    const parentId = character.pawn?.parent;
    occupants.set(character.id, { character, seats: [], parent: parentId ? vehicles.get(parentId) : undefined });
  }
  for (const vehicle of report.vehicles) {
    for (const seat of SEATS) {
      const id = holderOf(vehicle, seat);
      if (id === null) continue;
      const occupant = occupants.get(id) ?? {
        character: { id, connected: false, pawn: null, isInVehicle: false },
        seats: [],
        parent: undefined,
      };
      occupant.seats.push({ vehicle: vehicle.id, seat });
      occupants.set(id, occupant);
    }
  }
  return occupants;
}

/** The seat that a character both holds and is attached at. */
export function attachedSeat({ character: { pawn }, seats }: Occupant): HeldSeat | undefined {
  const inParent = seats.filter(({ vehicle }) => vehicle === pawn?.parent);
  return inParent.find(({ seat }) => seat === pawn?.seat) ?? inParent[0];
}

/** The seats that name a character, in vehicles that they are not in. */
export function abandonedSeats({ character: { pawn }, seats }: Occupant): HeldSeat[] {
  return seats.filter(({ vehicle }) => vehicle !== pawn?.parent);
}

/**
 * The vehicle that a pawn is attached to. A parent that the report does not list is a lift or the like, unless the game
 * has the character down as in a vehicle.
 */
export function parentVehicleOf({ character: { pawn, isInVehicle, state }, parent }: Occupant): string | null {
  if (!pawn?.parent) return null;
  const isOnFoot = !isInVehicle && (state === undefined || state === "PlayerControlled" || state === "Entering");
  return !parent && isOnFoot ? null : pawn.parent;
}

/** The vehicle that has most to do with a character. */
export function vehicleOf(occupant: Occupant): string | null {
  return parentVehicleOf(occupant) ?? occupant.seats[0]?.vehicle ?? null;
}
