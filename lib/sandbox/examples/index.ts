import accessLevels from "./access-levels.json" with { type: "json" };
import asShippedExitIntoWall from "./as-shipped-exit-into-wall.json" with { type: "json" };
import asShippedGhost from "./as-shipped-ghost.json" with { type: "json" };
import asShippedWalkAway from "./as-shipped-walk-away.json" with { type: "json" };
import destroyedMidEntry from "./destroyed-mid-entry.json" with { type: "json" };
import destroyedWhileOccupied from "./destroyed-while-occupied.json" with { type: "json" };
import disconnectFreesSeat from "./disconnect-frees-seat.json" with { type: "json" };
import driveCoversPassenger from "./drive-covers-passenger.json" with { type: "json" };
import enterThenExit from "./enter-then-exit.json" with { type: "json" };
import exitBehindThinWall from "./exit-behind-thin-wall.json" with { type: "json" };
import exitBlocked from "./exit-blocked.json" with { type: "json" };
import exitBlockedMidHandoff from "./exit-blocked-mid-handoff.json" with { type: "json" };
import exitFollowsVehicle from "./exit-follows-vehicle.json" with { type: "json" };
import flippedRoofExit from "./flipped-roof-exit.json" with { type: "json" };
import handoffBlocksMovement from "./handoff-blocks-movement.json" with { type: "json" };
import leftoverVelocity from "./leftover-velocity.json" with { type: "json" };
import noGrant from "./no-grant.json" with { type: "json" };
import oneExitTwoOccupants from "./one-exit-two-occupants.json" with { type: "json" };
import outOfRange from "./out-of-range.json" with { type: "json" };
import passengerCannotDrive from "./passenger-cannot-drive.json" with { type: "json" };
import recoverPlayer from "./recover-player.json" with { type: "json" };
import recoverVehicle from "./recover-vehicle.json" with { type: "json" };
import rescueGhost from "./rescue-ghost.json" with { type: "json" };
import rescueWalledIn from "./rescue-walled-in.json" with { type: "json" };
import revokedMidEntry from "./revoked-mid-entry.json" with { type: "json" };
import seatRace from "./seat-race.json" with { type: "json" };
import soldWhileDriving from "./sold-while-driving.json" with { type: "json" };
import teleportSeated from "./teleport-seated.json" with { type: "json" };
import vehicleLeavesMidEntry from "./vehicle-leaves-mid-entry.json" with { type: "json" };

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
