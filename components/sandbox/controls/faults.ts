import type { Edit } from "@/lib/sandbox/session/edits";
import type { CharacterView, VehicleView } from "@/lib/sandbox/session/frame";
import { add, rounded, type Vec3 } from "@/lib/space/vector";

/** A line of the menu. It has no edit while it would do nothing. */
export type Fault = [label: string, edit: Edit | false];

export function faultsOfCharacter({ id: who, connected, position }: CharacterView, spawn: Vec3): Fault[] {
  return [
    connected ? ["Disconnect", { do: "disconnect", who }] : ["Reconnect", { do: "reconnect", who, position: spawn }],
    position
      ? ["Destroy the pawn", { do: "destroyPawn", who }]
      : ["Spawn a new pawn", connected && { do: "spawnPawn", who, position: spawn }],
    ["Teleport to the spawn point", !!position && { do: "teleport", who, position: spawn }],
    [
      "Teleport under the map",
      !!position && { do: "teleport", who, position: rounded([position[0], position[1], -100]) },
    ],
    ["Rescue", { do: "rescue", who }],
  ];
}

export function faultsOfVehicle(view: VehicleView, who?: CharacterView): Fault[] {
  const { id: vehicle, position, angles, suspended, owner, ownerGroup, grants, impound } = view;
  const isLevel = angles[0] === 0 && angles[2] === 0;
  return [
    ["Put a wall on the exit point", { do: "blockExit", vehicle }],
    isLevel ? ["Flip", { do: "flip", vehicle }] : ["Set upright", { do: "setUpright", vehicle }],
    ["Move out of range", { do: "placeVehicle", vehicle, position: rounded(add(position, [400, 0, 0])) }],
    suspended ? ["Resume", { do: "resumeVehicle", vehicle }] : ["Suspend", { do: "suspendVehicle", vehicle }],
    [
      `Revoke ${who ? `${who.name}’s` : "a"} grant`,
      !!who && Object.hasOwn(grants, who.id) && { do: "revoke", vehicle, who: who.id },
    ],
    impound ? ["Release", { do: "release", vehicle }] : ["Impound", { do: "impound", vehicle }],
    ["Take it from its owner", !impound && (owner ?? ownerGroup) !== null && { do: "transfer", vehicle, who: null }],
    ["Destroy", { do: "destroyVehicle", vehicle }],
  ];
}
