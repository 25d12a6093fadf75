import accessLevels from "./access-levels.json";
import asShippedExitIntoWall from "./as-shipped-exit-into-wall.json";
import asShippedGhost from "./as-shipped-ghost.json";
import asShippedWalkAway from "./as-shipped-walk-away.json";
import destroyedMidEntry from "./destroyed-mid-entry.json";
import destroyedWhileOccupied from "./destroyed-while-occupied.json";
import disconnectFreesSeat from "./disconnect-frees-seat.json";
import driveCoversPassenger from "./drive-covers-passenger.json";
import enterThenExit from "./enter-then-exit.json";
import exitBehindThinWall from "./exit-behind-thin-wall.json";
import exitBlocked from "./exit-blocked.json";
import exitBlockedMidHandoff from "./exit-blocked-mid-handoff.json";
import exitFollowsVehicle from "./exit-follows-vehicle.json";
import flippedRoofExit from "./flipped-roof-exit.json";
import handoffBlocksMovement from "./handoff-blocks-movement.json";
import leftoverVelocity from "./leftover-velocity.json";
import noGrant from "./no-grant.json";
import oneExitTwoOccupants from "./one-exit-two-occupants.json";
import outOfRange from "./out-of-range.json";
import passengerCannotDrive from "./passenger-cannot-drive.json";
import recoverPlayer from "./recover-player.json";
import recoverVehicle from "./recover-vehicle.json";
import rescueGhost from "./rescue-ghost.json";
import rescueWalledIn from "./rescue-walled-in.json";
import revokedMidEntry from "./revoked-mid-entry.json";
import seatRace from "./seat-race.json";
import soldWhileDriving from "./sold-while-driving.json";
import teleportSeated from "./teleport-seated.json";
import vehicleLeavesMidEntry from "./vehicle-leaves-mid-entry.json";

/** The gallery's scenario files, by name. Each has its right result in `expect`. */
export const EXAMPLES = {
  "access-levels": accessLevels,
  "as-shipped-exit-into-wall": asShippedExitIntoWall,
  "as-shipped-ghost": asShippedGhost,
  "as-shipped-walk-away": asShippedWalkAway,
  "destroyed-mid-entry": destroyedMidEntry,
  "destroyed-while-occupied": destroyedWhileOccupied,
  "disconnect-frees-seat": disconnectFreesSeat,
  "drive-covers-passenger": driveCoversPassenger,
  "enter-then-exit": enterThenExit,
  "exit-behind-thin-wall": exitBehindThinWall,
  "exit-blocked": exitBlocked,
  "exit-blocked-mid-handoff": exitBlockedMidHandoff,
  "exit-follows-vehicle": exitFollowsVehicle,
  "flipped-roof-exit": flippedRoofExit,
  "handoff-blocks-movement": handoffBlocksMovement,
  "leftover-velocity": leftoverVelocity,
  "no-grant": noGrant,
  "one-exit-two-occupants": oneExitTwoOccupants,
  "out-of-range": outOfRange,
  "passenger-cannot-drive": passengerCannotDrive,
  "recover-player": recoverPlayer,
  "recover-vehicle": recoverVehicle,
  "rescue-ghost": rescueGhost,
  "rescue-walled-in": rescueWalledIn,
  "revoked-mid-entry": revokedMidEntry,
  "seat-race": seatRace,
  "sold-while-driving": soldWhileDriving,
  "teleport-seated": teleportSeated,
  "vehicle-leaves-mid-entry": vehicleLeavesMidEntry,
} satisfies Record<string, { title: string }>;

export type ExampleName = keyof typeof EXAMPLES;
