import { Ban, CarFront, DoorOpen, Footprints, HeartPulse, type LucideIcon } from "lucide-react";
import { SEAT_LOOKS } from "@/components/ui/seat-badge";
import type { Seat } from "@/lib/vehicle/seats";
import type { State } from "@/lib/possession/states";
import type { Action } from "@/lib/sandbox/scenario/schema";
import { currentVehicle } from "../player/nearby";
import type { Player } from "../player/player";

/** Something that the character under control can ask for. Its key works in every state, so any refusal can be tried. */
export interface Command {
  label: string;
  icon: LucideIcon;
  key?: string;
  /** The states in which it has a button. */
  offeredIn: State[];
  action: (who: string, vehicle?: string) => Action | undefined;
}

function sit(seat: Seat, key: string): Command {
  return {
    label: `${seat} seat`,
    icon: SEAT_LOOKS[seat].icon,
    key,
    offeredIn: ["PlayerControlled"],
    action: (who, vehicle) => (vehicle === undefined ? undefined : { do: "enter", who, vehicle, seat }),
  };
}

function ask(name: "exit" | "cancel" | "recoverPlayer" | "recoverVehicle" | "rescue"): Command["action"] {
  return (who) => ({ do: name, who });
}

export const COMMANDS: Command[] = [
  sit("Driver", "E"),
  sit("Passenger", "Q"),
  { label: "Get out", icon: DoorOpen, key: "F", offeredIn: ["VehicleControlled"], action: ask("exit") },
  { label: "Cancel", icon: Ban, key: "X", offeredIn: ["Entering", "Exiting"], action: ask("cancel") },
  { label: "Recover on foot", icon: Footprints, offeredIn: ["Unavailable"], action: ask("recoverPlayer") },
  { label: "Recover in seat", icon: CarFront, offeredIn: ["Unavailable"], action: ask("recoverVehicle") },
  {
    label: "Rescue",
    icon: HeartPulse,
    key: "R",
    offeredIn: ["VehicleControlled", "Unavailable"],
    action: ask("rescue"),
  },
];

export function give(player: Player, command: Command): void {
  const { who, live } = player.state;
  const { frame } = live.runs[0]!;
  const character = frame.characters.find(({ id }) => id === who);
  const action = character && command.action(character.id, currentVehicle(frame, character)?.id);
  if (action) player.act(action);
}
