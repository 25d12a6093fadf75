import type { Level } from "@/lib/access/levels";
import { ZERO } from "@/lib/space/vector";
import { accessPlanOf, type Vehicle } from "../engine/entities";
import { Simulation } from "../engine/simulation";
import { SCENARIO_FORMAT } from "../scenario/limits";
import type { Action, Scenario } from "../scenario/schema";
import { emptyBay, placeBeside, placeNear, planVehicle, withAccessOf, type FleetVehicle } from "./placement";
import type { Shapes } from "../scenario/schema";

export interface FleetCharacter {
  id: string;
  name: string;
  /** What it owns, itself or through a group, or has a grant on, by vehicle id. */
  access: Record<string, Level | "owner">;
}

/** A copy of some of the fleet. */
export interface FleetParty {
  vehicles: FleetVehicle[];
  characters: FleetCharacter[];
}

/**
 * The steps that bring a party into a world: each vehicle to an empty bay, and each character beside a vehicle that it
 * may use. They are applied to `draft` as they are made, so that nobody is put where another stands.
 */
export function arrivalOf({ vehicles, characters }: FleetParty, draft: Simulation, shapes: Shapes): Action[] {
  const { world } = draft;
  const actions: Action[] = [];
  function addStep(action: Action): void {
    actions.push(action);
    draft.apply(action);
  }

  const newcomers = characters.filter(({ id }) => !world.characters.has(id));
  const settled = [...world.vehicles.values()];
  const coming = new Set(newcomers.map(({ id }) => id));
  for (const vehicle of vehicles.filter(({ id }) => !world.vehicles.has(id))) {
    const plan = planVehicle(vehicle, emptyBay(world.scene), shapes);
    addStep({
      do: "addVehicle",
      vehicle: vehicle.id,
      ...withAccessOf(plan, (id) => coming.has(id) || world.characters.has(id)),
    });
  }
  for (const { id: who, name, access } of newcomers) {
    const parked = [...world.vehicles.values()];
    const own = parked.find(({ id }) => Object.hasOwn(access, id)) ?? parked[0];
    const position = own ? placeBeside(world.scene, own.solid) : placeNear(world.scene, ZERO);
    addStep({ do: "addCharacter", who, name, position });
    for (const vehicle of settled.filter(({ id }) => Object.hasOwn(access, id)))
      addStep(admission(vehicle, who, access[vehicle.id]!));
  }
  return actions;
}

/** Never a transfer, which would end the grants, nor a grant that an impound would refuse. */
function admission(vehicle: Vehicle, who: string, level: Level | "owner"): Action {
  const step = { do: "setAccess", vehicle: vehicle.id, ...accessPlanOf(vehicle) } as const;
  const { ownerGroup, grants, impound } = step;
  if (level !== "owner")
    return impound
      ? { ...step, grants: { ...grants, [who]: level } }
      : { do: "grant", vehicle: vehicle.id, who, level };
  return ownerGroup
    ? { ...step, ownerGroup: { ...ownerGroup, members: [...ownerGroup.members, who] } }
    : { ...step, owner: who };
}

/** A party standing on empty ground, before anything has happened. */
export function fleetScenario(party: FleetParty): Scenario {
  const shapes: Shapes = { shapes: {}, appearances: {} };
  const actions = arrivalOf(party, Simulation.start({ characters: {}, vehicles: {}, ...shapes }), shapes);
  const characters = actions.filter((action) => action.do === "addCharacter");
  const vehicles = actions.filter((action) => action.do === "addVehicle");
  const [first, ...others] = party.vehicles.map(({ id, name }) => name ?? id);
  return {
    format: SCENARIO_FORMAT,
    title: others.length > 0 ? `${first} and ${others.length} more` : (first ?? "Empty ground"),
    characters: Object.fromEntries(characters.map(({ do: _, who, ...plan }) => [who, plan])),
    vehicles: Object.fromEntries(vehicles.map(({ do: _, vehicle, ...plan }) => [vehicle, plan])),
    ...shapes,
    steps: [],
    until: 0,
  };
}
