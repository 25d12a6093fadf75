import type { Offsets } from "@/lib/vehicle/offsets";
import type { Report, ReportedCharacter, ReportedVehicle } from "@/lib/protocol/report";

export const OFFSETS: Offsets = {
  driverSeatOffset: [10, 16, 12],
  passengerSeatOffset: [10, -16, 12],
  exitOffset: [0, 64, 0],
};

/** Ada at the wheel of a car at the origin, with nothing wrong and every optional fact given. */
export function adaDriving(ada: Partial<ReportedCharacter> = {}, car: Partial<ReportedVehicle> = {}): Report {
  return {
    time: 100,
    vehicles: [
      { id: "car", position: [0, 0, 0], angles: [0, 0, 0], driver: "ada", passenger: null, offsets: OFFSETS, ...car },
    ],
    characters: [
      {
        id: "ada",
        connected: true,
        pawn: { position: OFFSETS.driverSeatOffset, parent: "car" },
        isInVehicle: true,
        state: "VehicleControlled",
        stateSince: 50,
        input: { pawn: false, vehicle: true },
        exitRefusal: null,
        condition: "conscious",
        ...ada,
      },
    ],
  };
}

export function adaOnFoot(ada: Partial<ReportedCharacter> = {}, car: Partial<ReportedVehicle> = {}): Report {
  const onFoot: Partial<ReportedCharacter> = {
    pawn: { position: OFFSETS.exitOffset, parent: null },
    isInVehicle: false,
    state: "PlayerControlled",
    input: { pawn: true, vehicle: false },
    footing: "clear",
  };
  return adaDriving({ ...onFoot, ...ada }, { driver: null, ...car });
}

/** Ada has left the game, and the car still names her. */
export function adaAsGhost(): Report {
  return { ...adaDriving(), characters: [] };
}
