import { hullDepth, nearestPointOn } from "@/lib/space/contact";
import { hullObstruction, standingPlace, type Obstruction } from "@/lib/space/destination";
import { boundsAround } from "@/lib/space/box";
import { isLevel } from "@/lib/space/level";
import { PLAYER, TOUCH } from "@/lib/space/player";
import { hullAt, type Hull, type Solid } from "@/lib/space/solid";
import { add, dot, length, raise, subtract, times, ZERO, type Vec3 } from "@/lib/space/vector";
import { TICK, TICKS_PER_SECOND } from "../scenario/time";
import type { Input, Pawn } from "./entities";
import type { World } from "./world";

const GRAVITY = 800;
const TERMINAL_SPEED = 1000;
/** A drop this small is walked down, so that a pawn does not hop down a slope. */
const SNAP = 4;
/** How far from its feet a pawn may find a ledge. */
const REACH = PLAYER.radius + 1;

export function travelOf(input: Input): Vec3 {
  return [input[0] * PLAYER.walkSpeed * TICK, input[1] * PLAYER.walkSpeed * TICK, 0];
}

/** One tick of walking, for a pawn on foot. */
export function walk(world: World, pawn: Pawn, hull: Hull, input: Input): void {
  if (input[0] === 0 && input[1] === 0) {
    pawn.velocity = ZERO;
    return;
  }
  const travel = travelOf(input);
  const ahead = hullAt(hull.id, add(hull.position, travel));
  if (pawn.isAsleep && isClearWalk(world, hull, ahead)) {
    moveHull(world, pawn, ahead);
    pawn.velocity = times(travel, TICKS_PER_SECOND);
    return;
  }

  const feet = strideOrSlide(world, hull, travel) ?? hull.position;
  pawn.velocity = times(flat(subtract(feet, hull.position)), TICKS_PER_SECOND);
  if (feet === hull.position) return;
  moveHull(world, pawn, hullAt(hull.id, feet));
  // Where the hull fits on the plane, there is nothing at its feet to step onto.
  pawn.isAsleep = feet[2] === 0;
}

/** Whether nothing is touched before or after a step on the plane, which then needs no search for ground. */
function isClearWalk(world: World, hull: Hull, ahead: Hull): boolean {
  for (const other of world.scene.around(ahead, hull)) {
    if (hullDepth(other, ahead.position) > TOUCH || hullDepth(other, hull.position) > TOUCH) return false;
  }
  return true;
}

/** One tick of falling or stepping up. A pawn inside a solid stays where it was put. */
export function settle(world: World, pawn: Pawn, hull: Hull): void {
  const feet = hull.position;
  const ground = standingPlace(world.scene, feet, Infinity);
  if (!ground) return sink(world, pawn, hull);
  const drop = feet[2] - ground[2];
  pawn.isAsleep = ground[2] === 0 && drop === 0;
  pawn.fallSpeed = drop > 0 ? faster(pawn.fallSpeed) : 0;
  if (drop === 0) return;

  const next = drop > pawn.fallSpeed * TICK ? raise(feet, -pawn.fallSpeed * TICK) : ground;
  if (fits(world, hull, next)) return moveHull(world, pawn, hullAt(hull.id, next));

  pawn.fallSpeed = 0;
  if (drop < 0) return;
  if (fits(world, hull, feet)) moveHull(world, pawn, hullAt(hull.id, lowestFit(world, hull, feet, next[2])));
  // An exit is judged with the hull on the ground, so it can leave a pawn in the air with its head in a ceiling.
  else if (drop <= PLAYER.maxDrop && fits(world, hull, ground)) moveHull(world, pawn, hullAt(hull.id, ground));
}

/** Far below the plane, a pawn falls on in a bottomless world, and otherwise stays where it was put. */
function sink(world: World, pawn: Pawn, hull: Hull): void {
  pawn.isAsleep = false;
  pawn.fallSpeed = world.isBottomless ? faster(pawn.fallSpeed) : 0;
  if (world.isBottomless) moveHull(world, pawn, hullAt(hull.id, raise(hull.position, -pawn.fallSpeed * TICK)));
}

function faster(fallSpeed: number): number {
  return Math.min(TERMINAL_SPEED, fallSpeed + GRAVITY * TICK);
}

function moveHull(world: World, pawn: Pawn, hull: Hull): void {
  world.scene.replace(pawn.place as Hull, hull);
  pawn.place = hull;
}

function fits(world: World, hull: Hull, feet: Vec3): boolean {
  return hullObstruction(world.scene, feet, hull.id) === null;
}

function flat(vector: Vec3): Vec3 {
  return [vector[0], vector[1], 0];
}

function strideOrSlide(world: World, hull: Hull, travel: Vec3): Vec3 | null {
  if (!fits(world, hull, hull.position)) return null;
  const straight = stride(world, hull, travel);
  if (!("kind" in straight)) return straight;

  const toward = flat(subtract(contactWith(world, straight, hull.position), hull.position));
  if (length(toward) < TOUCH) return null;
  const along = subtract(travel, times(toward, dot(travel, toward) / dot(toward, toward)));
  const slid = length(along) > TOUCH ? stride(world, hull, along) : straight;
  return "kind" in slid ? null : slid;
}

/** Where a step lands, or what stops it. */
function stride(world: World, hull: Hull, travel: Vec3): Vec3 | Obstruction {
  const level = add(hull.position, travel);
  if (isAmongWalls(world, hull, level)) return hullObstruction(world.scene, level, hull.id) ?? level;
  const ground = standingPlace(world.scene, level, SNAP);
  if (ground && ground[2] !== level[2] && fits(world, hull, ground)) return ground;
  const obstruction = hullObstruction(world.scene, level, hull.id);
  if (!obstruction) return level;
  return ontoLedge(world, hull, level, obstruction) ?? obstruction;
}

/** Whether the feet are on the plane with nothing low enough to step onto, which spares the search for ground. */
function isAmongWalls(world: World, hull: Hull, feet: Vec3): boolean {
  if (feet[2] !== 0) return false;
  for (const other of world.scene.near(boundsAround(feet, REACH, REACH, PLAYER.height), hull)) {
    if (other.kind !== "pawn" && !isWall(other)) return false;
  }
  return true;
}

function isWall(solid: Solid): boolean {
  const highestStep = PLAYER.stepHeight + TOUCH - solid.position[2];
  return isLevel(solid) && solid.parts.every(({ max }) => max[2] > highestStep);
}

/** A hull meets a kerb before its feet are over it, so the ground to step onto is looked for at the point of contact. */
function ontoLedge(world: World, hull: Hull, level: Vec3, obstruction: Obstruction): Vec3 | null {
  if (obstruction.kind === "pawn") return null;
  const justPastEdge = add(level, times(flat(subtract(contactWith(world, obstruction, level), level)), 1.01));
  const top = standingPlace(world.scene, justPastEdge, 0);
  if (!top || top[2] <= level[2]) return null;
  const raised: Vec3 = [level[0], level[1], top[2]];
  return fits(world, hull, raised) ? lowestFit(world, hull, raised, level[2]) : null;
}

function contactWith(world: World, { kind, id }: Obstruction, feet: Vec3): Vec3 {
  if (kind === "ground") return feet;
  const collider = world.colliderOf(kind, id);
  return collider.kind === "pawn" ? collider.position : nearestPointOn(collider, raise(feet, PLAYER.radius));
}

/** Lowers a hull from a place where it fits toward a height where it does not. */
function lowestFit(world: World, hull: Hull, start: Vec3, blockedAt: number): Vec3 {
  let fitting = start;
  let blocked = blockedAt;
  while (fitting[2] - blocked > 0.01) {
    const middle: Vec3 = [start[0], start[1], (fitting[2] + blocked) / 2];
    if (fits(world, hull, middle)) fitting = middle;
    else blocked = middle[2];
  }
  return fitting;
}
