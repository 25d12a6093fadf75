import { SEATS } from "@/lib/vehicle/seats";
import { boundsAround } from "@/lib/space/box";
import { clamp, distance, dot, length, subtract, type Vec3 } from "@/lib/space/vector";
import type { Action } from "@/lib/sandbox/scenario/schema";
import { ticksOf } from "@/lib/sandbox/scenario/time";
import { attachmentOf, mayTake, NO_INPUT, type Input, type Vehicle } from "../entities";
import type { World } from "../world";
import type { Bot, BotTurn } from "./bot";

/** How far a bot looks for a vehicle, and how far it strays from home. */
const SIGHT = 640;
const ROAMING_RANGE = 500;

export function think(world: World, bot: Bot): BotTurn {
  const { id, possession, pawn } = bot.who;
  switch (possession.state) {
    case "PlayerControlled":
      return onFoot(world, bot);
    case "VehicleControlled":
      return aboard(world, bot);
    case "Unavailable":
      return { actions: pawn?.place.kind === "pawn" ? [{ do: "recoverPlayer", who: id }] : [], pause: 10 };
    default:
      return { actions: [], pause: 0.5 };
  }
}

function move({ who }: Bot, input: Input): Action {
  return { do: "move", who: who.id, input };
}

function onFoot(world: World, bot: Bot): BotTurn {
  const { random, who } = bot;
  const here = world.positionOf(who)!;
  if (!bot.target && random.chance(0.4)) bot.target = chooseTarget(world, bot, here);

  const { target } = bot;
  const vehicle = target && target.until > world.tick && world.vehicles.get(target.vehicle);
  if (!vehicle) {
    bot.target = null;
    return { actions: [move(bot, stroll(bot, here))], pause: random.between(1, 3) };
  }
  if (!world.isInRange(who, vehicle.id)) {
    return { actions: [move(bot, toward(subtract(vehicle.transform.position, here)))], pause: 0.4 };
  }
  bot.target = null;
  // One that is stuck in a wall waits for staff, where a player might think of climbing back in.
  if (!world.hasGroundAndRoom(who)) return { actions: [move(bot, NO_INPUT)], pause: 5 };
  bot.rideEnds = world.tick + ticksOf(random.between(8, 40));
  return {
    actions: [move(bot, NO_INPUT), { do: "enter", who: who.id, vehicle: vehicle.id, seat: target.seat }],
    pause: random.between(1.2, 2),
  };
}

/** Mostly a seat that it may take. Now and then it tries a door that is not its own. */
function chooseTarget(world: World, { who, random }: Bot, here: Vec3): Bot["target"] {
  const triesAnyDoor = random.chance(0.1);
  const ids = world.scene
    .near(boundsAround(here, SIGHT, SIGHT, SIGHT))
    .filter(
      ({ kind, id }) => kind === "vehicle" && (triesAnyDoor || mayTake(who.id, world.vehicles.get(id)!, "Passenger")),
    )
    .map(({ id }) => id);
  if (ids.length === 0) return null;
  const vehicle = world.vehicles.get(random.pick(ids.sort()))!;
  const seat =
    SEATS.find((seat) => vehicle.seats[seat] === null && mayTake(who.id, vehicle, seat)) ?? random.pick(SEATS);
  return { vehicle: vehicle.id, seat, until: world.tick + ticksOf(12) };
}

function stroll({ random, home }: Bot, here: Vec3): Input {
  if (random.chance(0.35)) return NO_INPUT;
  if (distance(here, home) > ROAMING_RANGE) return toward(subtract(home, here));
  return toward([random.between(-1, 1), random.between(-1, 1), 0]);
}

function toward([x, y]: Vec3): Input {
  const size = length([x, y, 0]);
  return size === 0 ? NO_INPUT : [x / size, y / size];
}

function aboard(world: World, bot: Bot): BotTurn {
  const { random, who } = bot;
  const { vehicle: id, seat } = attachmentOf(who)!;
  const vehicle = world.vehicles.get(id)!;
  if (world.tick < bot.rideEnds) {
    if (seat === "Passenger") return { actions: [], pause: 2 };
    return { actions: [move(bot, steer(bot, vehicle))], pause: random.between(0.6, 1.4) };
  }
  if (vehicle.speed !== 0) return { actions: [move(bot, NO_INPUT)], pause: 0.5 };
  // If the exit is refused, it rides a little further and tries again.
  bot.rideEnds = world.tick + ticksOf(random.between(4, 10));
  return { actions: [move(bot, NO_INPUT), { do: "exit", who: who.id }], pause: 1 };
}

function steer({ random, home, who }: Bot, { speed, transform }: Vehicle): Input {
  const throttle = who.input[0];
  if (speed === 0 && throttle !== 0) return [throttle > 0 ? -0.6 : 0.4, random.between(-1, 1)];
  const homeward = subtract(home, transform.position);
  const turn = length(homeward) > ROAMING_RANGE ? dot(homeward, transform.rotation.left) / 100 : random.between(-1, 1);
  return [random.between(0.25, 0.55), clamp(turn, -1, 1)];
}
