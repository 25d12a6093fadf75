// What the game of sbox/Tests/Driver can be told to hold.
import type { ReportedCharacter, ReportedVehicle } from "@/lib/protocol/report";
import type { Vec3 } from "@/lib/space/vector";

interface Solid {
  min: Vec3;
  max: Vec3;
  /** The vehicle or character whose body it is. */
  of?: string;
}

interface World {
  characters: ReportedCharacter[];
  vehicles: ReportedVehicle[];
  solids: Solid[];
  exitRefusals: Record<string, "none" | "blocked">;
  /** The game throws this from all that the library has it do. */
  throws?: string;
  hasOwnRescue?: boolean;
}

export const GROUND: Solid = { min: [-5000, -5000, -100], max: [5000, 5000, 0] };
export const TAXI_BODY: Solid = { min: [-90, -36, 0], max: [90, 36, 56], of: "taxi" };

export const TAXI: ReportedVehicle = {
  id: "taxi",
  position: [0, 0, 0],
  angles: [0, 0, 0],
  driver: "ada",
  passenger: null,
  offsets: { driverSeatOffset: [10, 16, 12], passengerSeatOffset: [10, -16, 12], exitOffset: [0, 64, 0] },
};

export const ADA: ReportedCharacter = {
  id: "ada",
  connected: true,
  pawn: { position: [10, 16, 12], parent: "taxi" },
  isInVehicle: true,
};

/** Ada at the wheel of her taxi, on open ground. */
export function world(differences: Partial<World> = {}): World {
  return { characters: [ADA], vehicles: [TAXI], solids: [GROUND, TAXI_BODY], exitRefusals: {}, ...differences };
}
