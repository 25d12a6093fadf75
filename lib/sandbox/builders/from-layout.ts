import { boundsOfBody } from "@/lib/space/body";
import type { Offsets } from "@/lib/vehicle/offsets";
import { PARKINGS, type Parking, type TrialId } from "@/lib/layout/parking";
import { bodyInGame, scaleOffsets } from "@/lib/layout/scale";
import type { Appearance } from "@/lib/layout/schemas";
import { runTrial } from "@/lib/layout/trials";
import { PLAYER } from "@/lib/space/player";
import { Scene } from "@/lib/space/scene";
import { hullAt, vehicleSolid } from "@/lib/space/solid";
import { transformOf } from "@/lib/space/transform";
import { distance, ZERO, type Vec3 } from "@/lib/space/vector";
import { SCENARIO_FORMAT } from "../scenario/limits";
import type { Scenario, Step } from "../scenario/schema";
import { placeBeside, planVehicle } from "./placement";
import type { Shapes } from "../scenario/schema";

export interface Draft {
  name: string;
  appearance: Appearance;
  offsets: Offsets;
}

const VEHICLE = "vehicle";
const OUT_OF_THE_WAY: Vec3 = [-1000, 0, 0];

/** A vehicle with this layout on flat ground, and someone for each seat. */
export function layoutScenario(draft: Draft): Scenario {
  const shapes: Shapes = { shapes: {}, appearances: {} };
  const vehicle = planVehicle({ ...draft, id: VEHICLE, owner: "ada", grants: { bo: "Passenger" } }, ZERO, shapes);
  const solid = vehicleSolid(VEHICLE, bodyInGame(draft.appearance), transformOf(vehicle.position));
  const scene = new Scene([solid]);
  const ada = placeBeside(scene, solid);
  scene.add(hullAt("ada", ada));
  const bo = placeBeside(scene, solid);
  const farthest = Math.ceil(Math.max(...[ada, bo].map((place) => distance(place, vehicle.position))));
  return {
    format: SCENARIO_FORMAT,
    title: `${draft.name}, draft layout`,
    ...(farthest > PLAYER.reach && { settings: { range: farthest } }),
    characters: { ada: { name: "Ada", position: ada }, bo: { name: "Bo", position: bo } },
    vehicles: { [VEHICLE]: vehicle },
    ...shapes,
    steps: [],
    until: 0,
  };
}

/** Both get in, the vehicle is parked as the trial has it, and each in turn tries to get out. A refusal comes last. */
export function trialScenario(draft: Draft, trial: TrialId): Scenario {
  const scenario = layoutScenario(draft);
  const { title, park } = PARKINGS[trial];
  const body = bodyInGame(draft.appearance);
  const { position, angles, obstacles = {}, neighbours = {} }: Parking = park(boundsOfBody(body));
  const neighbour = { ...scenario.vehicles[VEHICLE]!, name: "the next car", owner: null, grants: {} };
  const { seats } = runTrial(trial, body, scaleOffsets(draft.offsets, draft.appearance.scale));
  const [first, last] = seats.Passenger && !seats.Driver ? ["ada", "bo"] : ["bo", "ada"];
  const isFirstRefused = seats.Driver && seats.Passenger;
  // There is one exit point, and the trial is of the parking, not of who stands on it.
  const makeRoom: Step[] = isFirstRefused ? [] : [{ at: 4, do: "teleport", who: first, position: OUT_OF_THE_WAY }];
  const steps: Step[] = [
    { at: 0, do: "enter", who: "ada", vehicle: VEHICLE, seat: "Driver" },
    { at: 0, do: "enter", who: "bo", vehicle: VEHICLE, seat: "Passenger" },
    { at: 1.5, do: "placeVehicle", vehicle: VEHICLE, position, angles },
    ...Object.entries(obstacles).map(([id, obstacle]): Step => ({ at: 1.5, do: "addObstacle", id, ...obstacle })),
    ...Object.entries(neighbours).map(([vehicle, position]): Step => ({
      at: 1.5,
      do: "addVehicle",
      vehicle,
      ...neighbour,
      position,
    })),
    { at: 2.5, do: "exit", who: first },
    ...makeRoom,
    { at: 4.5, do: "exit", who: last },
  ];
  // The sandbox opens following the character that is listed first.
  const characters = Object.fromEntries([last, first].map((who) => [who, scenario.characters[who]!]));
  return { ...scenario, title: `${draft.name}: ${title.toLowerCase()}`, characters, steps, until: 6 };
}
