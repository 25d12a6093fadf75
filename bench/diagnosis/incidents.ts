// What befalls players: faults, and the innocent things that look like them. Which it was is for truth.ts to say.
import { JOIN_DURATION } from "@/lib/diagnosis/memory/waits";
import { ORDINARY_CAR, placeBeside } from "@/lib/sandbox/builders/placement";
import { attachmentOf, mayTake, NO_INPUT, type Character, type Vehicle } from "@/lib/sandbox/engine/entities";
import { restingPlace, wallOnExit } from "@/lib/sandbox/engine/faults";
import { TICK } from "@/lib/sandbox/scenario/time";
import { hullObstruction } from "@/lib/space/destination";
import { add, raise, type Vec3 } from "@/lib/space/vector";
import { TO_THE_CLIFF, type Script, type Stage } from "./stage";

/** In seconds: long enough for a fault to count as one. */
const LASTS = 14;
export const LONGEST_SPAWN = 6;
const LONGEST_JOIN = 150;

type OnFoot = (stage: Stage, who: Character) => Script;
type Seated = (stage: Stage, who: Character, vehicle: Vehicle) => Script;

function turn(stage: Stage, vehicle: Vehicle, roll: number): void {
  const angles = [0, vehicle.angles[1], roll] as const;
  stage.apply({
    do: "placeVehicle",
    vehicle: vehicle.id,
    position: raise(restingPlace(vehicle, angles), stage.height),
    angles,
  });
}

function* overturn(stage: Stage, who: Character, vehicle: Vehicle, roll: number): Script {
  turn(stage, vehicle, roll);
  yield stage.random.between(0.5, 3);
  stage.apply({ do: "exit", who: who.id });
  yield LASTS;
  stage.rescue(who);
  turn(stage, vehicle, 0);
}

/** Another player, who stands there for a while if there is room. */
function standSomeoneAt(stage: Stage, position: Vec3): void {
  const { world, random } = stage;
  const free = [...world.characters.values()].filter(
    (it) => stage.isFree(it) && it.possession.state === "PlayerControlled",
  );
  if (free.length === 0 || hullObstruction(world.scene, position)) return;
  const other = random.pick(free);
  stage.apply({ do: "teleport", who: other.id, position });
  stage.play(other, stand(LASTS));
}

function* stand(seconds: number): Script {
  yield seconds;
}

function* wait(stage: Stage, { id }: Character, seconds: number): Script {
  stage.passing.add(id);
  yield seconds;
  stage.passing.delete(id);
}

function* join(stage: Stage, who: Character, loading: number): Script {
  stage.apply({ do: "disconnect", who: who.id });
  yield 3;
  who.connected = true;
  yield* wait(stage, who, loading);
}

function* dropFrom(stage: Stage, who: Character, height: number, fastest: number): Script {
  const x = stage.random.pick([3000, TO_THE_CLIFF + 500]);
  stage.apply({ do: "teleport", who: who.id, position: [x, stage.random.between(-4000, 4000), stage.height + height] });
  do {
    who.pawn!.fallSpeed = Math.min(who.pawn!.fallSpeed, fastest);
    yield TICK;
  } while (who.pawn!.fallSpeed > 0);
  yield 2;
  stage.rescue(who);
}

const SEATED: Record<string, Seated> = {
  "rolls onto its exit": (stage, who, vehicle) => overturn(stage, who, vehicle, -90),
  "lands on its roof or its other side": (stage, who, vehicle) =>
    overturn(stage, who, vehicle, stage.random.pick([90, 180])),

  *"lands on its roof exit"(stage, who, vehicle) {
    const { offsets } = vehicle;
    const exitOffset = [stage.random.between(-40, 40), 0, ORDINARY_CAR.size[2] + stage.random.between(2, 40)] as const;
    stage.apply({ do: "setOffsets", vehicle: vehicle.id, ...offsets, exitOffset });
    yield* overturn(stage, who, vehicle, 180);
    stage.apply({ do: "setOffsets", vehicle: vehicle.id, ...offsets });
  },

  *"gets out where someone stands, or right next to them"(stage, who, vehicle) {
    turn(stage, vehicle, 0);
    const near = (): number => stage.random.between(-25, 25);
    standSomeoneAt(stage, add(stage.world.exitPointOf(vehicle.id), [near(), near(), 0]));
    stage.apply({ do: "exit", who: who.id });
    yield LASTS;
  },

  *"gets out and stands still"(stage, who, vehicle) {
    turn(stage, vehicle, 0);
    stage.apply({ do: "exit", who: who.id });
    yield stage.random.between(5, 40);
  },

  *"gets out beside a wall"(stage, who, vehicle) {
    turn(stage, vehicle, 0);
    const id = `wall-by-${who.id}`;
    stage.apply(wallOnExit(vehicle, id, 60), { do: "exit", who: who.id });
    yield LASTS;
    stage.apply({ do: "removeObstacle", id });
  },

  *"disconnects, comes back and takes another seat"(stage, who, vehicle) {
    stage.apply({ do: "disconnect", who: who.id });
    yield LASTS;
    const next = stage.random.pick([vehicle, stage.random.pick([...stage.world.vehicles.values()])]);
    const seat = next.seats.Passenger ? "Driver" : "Passenger";
    const isLent = !mayTake(who.id, next, seat);
    if (isLent) stage.apply({ do: "grant", vehicle: next.id, who: who.id, level: "Drive" });
    const position = stage.height === 0 ? placeBeside(stage.world.scene, next.solid) : stage.freePlace();
    stage.apply({ do: "reconnect", who: who.id, position }, { do: "enter", who: who.id, vehicle: next.id, seat });
    yield LASTS;
    stage.rescue(who);
  },

  *"is knocked out, or faints for a moment"(stage, who) {
    stage.apply({ do: "setCondition", who: who.id, condition: stage.random.pick(["dead", "unconscious"] as const) });
    yield* stage.random.chance(0.5) ? stand(LASTS) : wait(stage, who, stage.random.between(1, LONGEST_SPAWN));
    stage.apply({ do: "setCondition", who: who.id, condition: "conscious" });
  },

  *"is teleported while seated"(stage, who) {
    stage.apply({ do: "teleport", who: who.id, position: stage.freePlace() });
    yield LASTS;
    stage.rescue(who);
  },

  *"sits in a vehicle that is impounded"(stage, _who, { id }) {
    stage.apply({ do: "impound", vehicle: id });
    yield LASTS;
    stage.apply({ do: "release", vehicle: id });
  },

  *"sits in a vehicle that the game loses"(stage, _who, { id }) {
    stage.apply({ do: "suspendVehicle", vehicle: id });
    yield LASTS;
    stage.apply({ do: "resumeVehicle", vehicle: id });
  },
};

const ON_FOOT: Record<string, OnFoot> = {
  *"drops through the floor, or out of all range"(stage, who) {
    const [x, y] = stage.world.positionOf(who)!;
    stage.apply({ do: "teleport", who: who.id, position: [x, y, stage.random.pick([-30, -100, -1_000_001])] });
    yield LASTS;
    stage.rescue(who);
  },

  *"loses their pawn"(stage, who) {
    stage.apply({ do: "destroyPawn", who: who.id });
    yield LASTS;
    stage.rescue(who);
  },

  *respawns(stage, who) {
    stage.apply({ do: "destroyPawn", who: who.id });
    yield* wait(stage, who, stage.random.between(0.5, LONGEST_SPAWN));
    stage.apply({ do: "spawnPawn", who: who.id, position: stage.freePlace() });
  },

  *"loads and chooses a character, and may never spawn"(stage, who) {
    const spawns = stage.random.chance(0.9);
    yield* join(stage, who, spawns ? stage.random.between(3, LONGEST_JOIN) : JOIN_DURATION);
    if (!spawns) yield LASTS;
    stage.apply({ do: "spawnPawn", who: who.id, position: stage.freePlace() });
  },

  *"jumps from a roof or a cliff"(stage, who) {
    const { random } = stage;
    const id = `tower-of-${who.id}`;
    const [y, height] = [random.between(-4000, 4000), stage.height + random.between(100, 1500)];
    const x = random.pick([3000, TO_THE_CLIFF]);
    stage.apply({ do: "addObstacle", id, center: [x, y, height / 2], size: [200, 200, height] });
    stage.apply({ do: "teleport", who: who.id, position: [x, y, height] }, { do: "move", who: who.id, input: [1, 0] });
    yield 8;
    stage.apply({ do: "move", who: who.id, input: NO_INPUT }, { do: "removeObstacle", id });
    stage.rescue(who);
  },

  skydives: (stage, who) => dropFrom(stage, who, stage.random.between(3000, 15_000), Infinity),
  parachutes: (stage, who) => dropFrom(stage, who, stage.random.between(1000, 4000), stage.random.between(120, 220)),

  *"takes a lift down"(stage, who) {
    const { random } = stage;
    const id = `lift-of-${who.id}`;
    const [x, y] = [-TO_THE_CLIFF - 500, random.between(-4000, 4000)];
    const isParented = random.chance(0.5);
    const speed = random.between(60, isParented ? 400 : 200);
    let floor = stage.height + random.between(300, 2000);
    stage.apply({ do: "teleport", who: who.id, position: [x, y, floor] });
    if (isParented) stage.lifts.set(who.id, id);
    for (; floor > 0; floor -= speed * TICK) {
      stage.apply({ do: "addObstacle", id, center: [x, y, floor - 4], size: [80, 80, 8] });
      yield TICK;
    }
    stage.lifts.delete(who.id);
    stage.apply({ do: "removeObstacle", id });
    stage.rescue(who);
  },

  *"is teleported, and hugs someone"(stage, who) {
    const position = stage.freePlace();
    stage.apply({ do: "teleport", who: who.id, position });
    standSomeoneAt(stage, add(position, [stage.random.between(22.7, 26), 0, 0]));
    yield LASTS;
  },
};

/** Starts one at random, if the character is in a state for any. */
export function startIncident(stage: Stage, who: Character): void {
  const { random, world } = stage;
  if (!stage.isFree(who)) return;
  const attachment = attachmentOf(who);
  if (who.possession.state === "VehicleControlled") {
    const vehicle = world.vehicles.get(attachment!.vehicle)!;
    if (world.occupantsOf(vehicle).every((it) => stage.isFree(it)))
      stage.play(who, random.pick(Object.values(SEATED))(stage, who, vehicle));
  } else if (who.possession.state === "PlayerControlled") {
    stage.play(who, random.pick(Object.values(ON_FOOT))(stage, who));
  }
}
