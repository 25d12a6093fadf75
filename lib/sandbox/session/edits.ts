import { add, rounded, ZERO, type Vec3 } from "@/lib/space/vector";
import { arrivalOf, type FleetParty } from "../builders/from-fleet";
import { placeNear, unusedId } from "../builders/placement";
import type { Shapes } from "../scenario/schema";
import { flipped, righted, wallOnExit } from "../engine/faults";
import type { Simulation } from "../engine/simulation";
import type { Action } from "../scenario/schema";
import { arrivalOfBots, type BotCrowd } from "./bot-crowd";

/** What someone does to a running sandbox: a step, or a request whose steps depend on how the world stands. */
export type Edit =
  | Action
  | { do: "flip" | "setUpright" | "blockExit"; vehicle: string }
  | { do: "addWall" | "addStranger"; near: Vec3 }
  | { do: "addBots"; crowd: BotCrowd }
  | { do: "addFromFleet"; party: FleetParty };

/** Short enough to miss those who stand by the doors. */
const EXIT_WALL_LENGTH = 56;
const NEW_WALL = { offset: [0, 120, 48], size: [200, 12, 96] } as const;

/** The shapes of any new vehicles join `shapes`, which must be the simulation's own. */
export function actionsFor(edit: Edit, simulation: Simulation, shapes: Shapes): Action[] {
  const { world, bots } = simulation;
  const wallId = (): string => unusedId("wall", (id) => world.obstacles.has(id));
  switch (edit.do) {
    case "flip":
    case "setUpright":
    case "blockExit": {
      const vehicle = world.vehicles.get(edit.vehicle);
      if (!vehicle) return [];
      if (edit.do === "blockExit") return [wallOnExit(vehicle, wallId(), EXIT_WALL_LENGTH)];
      return [edit.do === "flip" ? flipped(vehicle) : righted(vehicle)];
    }
    case "addWall": {
      const center = rounded(add([edit.near[0], edit.near[1], 0], NEW_WALL.offset));
      return [{ do: "addObstacle", id: wallId(), center, size: NEW_WALL.size, angles: ZERO }];
    }
    case "addStranger": {
      const who = unusedId("stranger", (id) => world.characters.has(id));
      const position = placeNear(world.scene, [edit.near[0] + 40, edit.near[1], 0]);
      return [{ do: "addCharacter", who, name: who.replace("stranger-", "Stranger "), position }];
    }
    case "addBots":
      return arrivalOfBots(edit.crowd, simulation.fork());
    case "addFromFleet":
      return arrivalOf(edit.party, simulation.fork(), shapes);
    case "move":
    case "enter":
    case "exit": {
      // Whoever takes the controls takes them from the bot.
      const who = world.characters.get(edit.who);
      return who && bots.has(who) ? [{ do: "stopBot", who: who.id }, edit] : [edit];
    }
    default:
      return [edit];
  }
}
