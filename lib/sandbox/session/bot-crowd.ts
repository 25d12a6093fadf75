import { emptyBay, ORDINARY_CAR, placeBeside, unusedId } from "../builders/placement";
import { Random } from "../engine/random";
import type { Simulation } from "../engine/simulation";
import type { Action, VehiclePlan } from "../scenario/schema";

export interface BotCrowd {
  count: number;
  seed: number;
  /** For each bot. */
  faultsPerHour: number;
}

/**
 * The steps that add bots, two to a new vehicle: one owns it and the other may ride along. The vehicles are copies of
 * those that the scenario began with. The steps are applied to `draft` as they are made.
 */
export function arrivalOfBots({ count, seed, faultsPerHour }: BotCrowd, draft: Simulation): Action[] {
  const { world, setup } = draft;
  const random = Random.seeded(seed);
  const upright = Object.values(setup.vehicles).filter(({ angles }) => !angles?.[0] && !angles?.[2]);
  const models: VehiclePlan[] = upright.length > 0 ? upright : [{ position: [0, 0, 0], ...ORDINARY_CAR }];
  const actions: Action[] = [];
  function addStep(action: Action): void {
    actions.push(action);
    draft.apply(action);
  }

  for (let added = 0; added < count; added += 2) {
    const vehicle = unusedId("bot-car", (id) => world.vehicles.has(id) || world.wrecks.has(id));
    const model = random.pick(models);
    const [x, y] = emptyBay(world.scene, added / 2);
    const plan = {
      ...model,
      name: vehicle.replace("bot-car-", "Bot car "),
      owner: null,
      ownerGroup: null,
      grants: {},
      impound: null,
    };
    addStep({ do: "addVehicle", vehicle, ...plan, position: [x, y, model.position[2]] });
    for (const isOwner of [true, false].slice(0, count - added)) {
      const who = unusedId("bot", (id) => world.characters.has(id));
      const position = placeBeside(world.scene, world.vehicles.get(vehicle)!.solid);
      const bot = { seed: random.below(2 ** 24), faultsPerHour };
      addStep({ do: "addCharacter", who, name: who.replace("bot-", "Bot "), position, bot });
      addStep(isOwner ? { do: "transfer", vehicle, who } : { do: "grant", vehicle, who, level: "Passenger" });
    }
  }
  return actions;
}
