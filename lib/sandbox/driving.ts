import { overlaps } from "@/lib/space/overlap";
import { GROUND_NORMAL_Z } from "@/lib/space/player";
import { solidAt } from "@/lib/space/solid";
import { rotationFromAngles, type Angles } from "@/lib/space/transform";
import { add, clamp, length, times, type Vec3 } from "@/lib/space/vector";
import type { Vehicle } from "./entities";
import { TICK } from "./time";
import type { World } from "./world";

/** In inches and seconds. The top speed is about 30 mph. */
const HANDLING = {
  topSpeed: 520,
  reverseSpeed: 220,
  acceleration: 300,
  braking: 900,
  drag: 420,
  turningRadius: 240,
  maxDegreesPerSecond: 85,
};

export function isUpright({ transform }: Vehicle): boolean {
  return transform.rotation.up[2] >= GROUND_NORMAL_Z;
}

/** One tick of a kinematic vehicle: it keeps its height, pitch and roll, and stops dead at whatever it would hit. */
export function drive(world: World, vehicle: Vehicle): void {
  const throttle = vehicle.controls[0];
  if (vehicle.speed === 0 && throttle === 0) return;
  vehicle.speed = isUpright(vehicle) ? nextSpeed(vehicle.speed, throttle) : 0;
  if (vehicle.speed === 0) return;

  const turn = turnRate(vehicle.speed) * vehicle.controls[1] * TICK;
  const angles: Angles = [vehicle.angles[0], (vehicle.angles[1] + turn) % 360, vehicle.angles[2]];
  const rotation = turn === 0 ? vehicle.transform.rotation : rotationFromAngles(angles);
  const heading: Vec3 = [rotation.forward[0], rotation.forward[1], 0];
  const position = add(vehicle.transform.position, times(heading, (vehicle.speed * TICK) / length(heading)));
  const moved = solidAt(vehicle.solid, position, rotation);

  const hits = world.scene.near(moved.bounds).some((other) => other !== vehicle.solid && overlaps(moved, other));
  if (hits) vehicle.speed = 0;
  else world.moveVehicle(vehicle, moved, angles);
}

function nextSpeed(speed: number, throttle: number): number {
  const target = throttle * (throttle > 0 ? HANDLING.topSpeed : HANDLING.reverseSpeed);
  const rate = throttle === 0 ? HANDLING.drag : speed * throttle < 0 ? HANDLING.braking : HANDLING.acceleration;
  const change = rate * TICK;
  return Math.abs(target - speed) <= change ? target : speed + Math.sign(target - speed) * change;
}

function turnRate(speed: number): number {
  const degrees = (speed / HANDLING.turningRadius) * (180 / Math.PI);
  return clamp(degrees, -HANDLING.maxDegreesPerSecond, HANDLING.maxDegreesPerSecond);
}
