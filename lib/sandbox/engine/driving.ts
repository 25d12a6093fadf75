import { overlaps } from "@/lib/space/overlap";
import { GROUND_NORMAL_Z } from "@/lib/space/player";
import { solidAt } from "@/lib/space/solid";
import { rotationFromAngles, type Angles } from "@/lib/space/transform";
import { clamp, type Vec3 } from "@/lib/space/vector";
import { TICK } from "../scenario/time";
import type { Vehicle } from "./entities";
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

function isUpright({ solid }: Vehicle): boolean {
  return solid.rotation.up[2] >= GROUND_NORMAL_Z;
}

/** One tick of a kinematic vehicle: it keeps its height, pitch and roll, and stops dead at whatever it would hit. */
export function drive(world: World, vehicle: Vehicle): void {
  const { controls, solid, angles: before } = vehicle;
  const throttle = controls[0];
  vehicle.speed = isUpright(vehicle) ? nextSpeed(vehicle.speed, throttle) : 0;
  if (vehicle.speed === 0) return;

  const turn = turnRate(vehicle.speed) * controls[1] * TICK;
  const angles: Angles = [before[0], (before[1] + turn) % 360, before[2]];
  const rotation = turn === 0 ? solid.rotation : rotationFromAngles(angles);
  const moved = solidAt(solid, ahead(solid.position, rotation.forward, vehicle.speed * TICK), rotation);
  if (world.scene.around(moved, solid).some((other) => overlaps(moved, other))) vehicle.speed = 0;
  else world.moveVehicle(vehicle, moved, angles);
}

/** So many inches on, over the ground. */
function ahead(from: Vec3, forward: Vec3, inches: number): Vec3 {
  const factor = inches / Math.sqrt(forward[0] * forward[0] + forward[1] * forward[1]);
  return [from[0] + forward[0] * factor, from[1] + forward[1] * factor, from[2]];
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
