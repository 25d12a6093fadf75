import type { Obstacle } from "@/lib/space/solid";
import { rotate, rotationFromAngles, type Angles } from "@/lib/space/transform";
import { add, rounded, subtract, times, ZERO, type Vec3 } from "@/lib/space/vector";
import { centerOf, sizeOf, type Bounds } from "@/lib/space/box";

/** A grade of 27%, which is about as steep as streets are built. */
const SLOPE_DEGREES = 15;
const WALL = { gap: 6, thickness: 8, height: 120 };
/** What is left between two cars in the middles of ordinary bays. */
const BAY_GAP = 32;
/** How far a slope or wall goes on past the vehicle. */
const SURROUND = 160;

export interface Pose {
  position: Vec3;
  angles: Angles;
}

/** A vehicle's situation, in the world. Neighbours are copies of the vehicle, upright. */
export interface Parking extends Pose {
  obstacles?: Record<string, Obstacle>;
  neighbours?: Record<string, Vec3>;
}

function onWheels({ min }: Bounds): Pose {
  return { position: [0, 0, 0 - min[2]], angles: ZERO };
}

function onSlope(bounds: Bounds, pitch: number, roll: number): Parking {
  const angles: Angles = [pitch, 0, roll];
  const rotation = rotationFromAngles(angles);
  const side = Math.max(...sizeOf(bounds)) + 2 * SURROUND;
  // The slab's low edge meets the ground, and it is thick enough that its high edge does too.
  const rise = side * Math.sin((SLOPE_DEGREES * Math.PI) / 180);
  const thickness = Math.ceil(1.1 * rise);
  const middle: Vec3 = [0, 0, rise / 2];
  const [x, y] = centerOf(bounds);
  const center = rounded(subtract(middle, times(rotation.up, thickness / 2)));
  return {
    position: rounded(subtract(middle, rotate(rotation, [x, y, bounds.min[2]]))),
    angles,
    obstacles: { slope: { center, size: [side, side, thickness], angles } },
  };
}

function byWall(bounds: Bounds, axis: 0 | 1, sign: 1 | -1): Parking {
  const [length, width, height] = sizeOf(bounds);
  const [x, y] = centerOf(bounds);
  const tall = Math.max(WALL.height, height);
  const away = sign * ((axis === 0 ? length : width) / 2 + WALL.gap + WALL.thickness / 2);
  const wall: Obstacle =
    axis === 0
      ? { center: rounded([x + away, y, tall / 2]), size: rounded([WALL.thickness, width + 2 * SURROUND, tall]) }
      : { center: rounded([x, y + away, tall / 2]), size: rounded([length + 2 * SURROUND, WALL.thickness, tall]) };
  return { ...onWheels(bounds), obstacles: { wall } };
}

function betweenCars(bounds: Bounds): Parking {
  const pose = onWheels(bounds);
  const pitch = sizeOf(bounds)[1] + BAY_GAP;
  const beside = (side: number): Vec3 => rounded(add(pose.position, [0, side * pitch, 0]));
  return { ...pose, neighbours: { "left-car": beside(1), "right-car": beside(-1) } };
}

function rolled(roll: number, height: number): Parking {
  return { position: [0, 0, height], angles: [0, 0, roll] };
}

export const PARKINGS = {
  flat: { title: "Flat ground", park: onWheels },
  uphill: { title: "Facing uphill", park: (bounds) => onSlope(bounds, -SLOPE_DEGREES, 0) },
  downhill: { title: "Facing downhill", park: (bounds) => onSlope(bounds, SLOPE_DEGREES, 0) },
  "leaning-left": { title: "Slope, left side low", park: (bounds) => onSlope(bounds, 0, -SLOPE_DEGREES) },
  "leaning-right": { title: "Slope, right side low", park: (bounds) => onSlope(bounds, 0, SLOPE_DEGREES) },
  "on-left-side": { title: "On its left side", park: ({ max }) => rolled(-90, max[1]) },
  "on-right-side": { title: "On its right side", park: ({ min }) => rolled(90, -min[1]) },
  "upside-down": { title: "Upside down", park: ({ max }) => rolled(180, max[2]) },
  "wall-left": { title: "Wall on the left", park: (bounds) => byWall(bounds, 1, 1) },
  "wall-right": { title: "Wall on the right", park: (bounds) => byWall(bounds, 1, -1) },
  "wall-ahead": { title: "Wall ahead", park: (bounds) => byWall(bounds, 0, 1) },
  "wall-behind": { title: "Wall behind", park: (bounds) => byWall(bounds, 0, -1) },
  "between-cars": { title: "Between two cars", park: betweenCars },
} satisfies Record<string, { title: string; park: (bounds: Bounds) => Parking }>;

export type TrialId = keyof typeof PARKINGS;
export const TRIAL_IDS = Object.keys(PARKINGS) as TrialId[];
