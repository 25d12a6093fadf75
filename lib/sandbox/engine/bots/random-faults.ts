import type { Action } from "@/lib/sandbox/scenario/schema";
import { ticksOf } from "@/lib/sandbox/scenario/time";
import { attachmentOf } from "../entities";
import { flipped, righted, rolledOntoExit, wallOnExit } from "../faults";
import type { World } from "../world";
import type { Bot } from "./bot";

/** Long enough for support to notice, in seconds. */
const SHORTEST = 45;
const LONGEST = 150;

/** The fault that strikes a bot during a pause of this length, or the end of the one it has. Mostly neither. */
export function randomFault(world: World, bot: Bot, pause: number): Action | null {
  const { repair, random, faultsPerHour } = bot;
  if (repair) {
    if (world.tick < repair.tick) return null;
    bot.repair = null;
    return repair.action;
  }
  if (faultsPerHour === 0 || !random.chance((faultsPerHour * pause) / 3600)) return null;
  const [fault, action] = random.pick(possibleFaults(world, bot));
  bot.repair = { action, tick: world.tick + ticksOf(random.between(SHORTEST, LONGEST)) };
  return fault;
}

function possibleFaults(world: World, { who: character, home }: Bot): [fault: Action, repair: Action][] {
  const who = character.id;
  const anywhere: [Action, Action][] = [
    [
      { do: "disconnect", who },
      { do: "reconnect", who, position: home },
    ],
    [
      { do: "destroyPawn", who },
      { do: "spawnPawn", who, position: home },
    ],
  ];
  const attachment = attachmentOf(character);
  if (!attachment) return anywhere;

  const vehicle = world.vehicles.get(attachment.vehicle)!;
  const wall = `wall-by-${who}`;
  return [
    ...anywhere,
    [
      { do: "suspendVehicle", vehicle: vehicle.id },
      { do: "resumeVehicle", vehicle: vehicle.id },
    ],
    [wallOnExit(vehicle, wall), { do: "removeObstacle", id: wall }],
    [flipped(vehicle), righted(vehicle)],
    [rolledOntoExit(vehicle), righted(vehicle)],
    [
      { do: "setCondition", who, condition: "unconscious" },
      { do: "setCondition", who, condition: "conscious" },
    ],
  ];
}
