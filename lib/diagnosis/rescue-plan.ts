import { parentVehicleOf, type Occupant } from "@/lib/protocol/occupants";
import type { HeldSeat } from "@/lib/protocol/report";
import type { Names } from "./wording";

export function seatName({ vehicle, seat }: HeldSeat, names: Names): string {
  return `the ${seat.toLowerCase()} seat of ${names.vehicle(vehicle)}`;
}

/** What a host will do on a rescue, step by step, by the rules of possession. */
export function rescuePlan(occupant: Occupant, names: Names): string[] {
  const { character, seats, parent } = occupant;
  const { connected, pawn, state, footing } = character;
  const freed = seats.map((held) => `Free ${seatName(held, names)}.`);
  if (!connected) return [...freed, "Move nobody, since they have disconnected."];

  const spawn = "the spawn point, or the nearest clear spot to it";
  if (!pawn) return [...freed, `Give them a pawn at ${spawn}.`];
  const vehicle = parentVehicleOf(occupant);
  if (vehicle) {
    const spot =
      parent && !parent.impossible
        ? "its exit point if that is clear, else the nearest clear spot, else the spawn point"
        : spawn;
    return [`Detach them from ${names.vehicle(vehicle)}.`, `Stand them at ${spot}.`, ...freed];
  }
  if (state === "Unavailable") return [...freed, `Stand them at ${spawn}, and give them back control.`];

  const cancelled = state === "Entering" ? ["Cancel their entry."] : [];
  if (pawn.impossible) return [...cancelled, ...freed, `Move them to ${spawn}.`];
  if (footing === "clear") return [...cancelled, ...freed, "Leave them where they stand, since it is clear."];
  return [...cancelled, ...freed, `Move them to ${spawn}${footing ? "" : ", but only if they lack ground or room"}.`];
}
