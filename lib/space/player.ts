/** The engine's default player. Its origin is at its feet, also when seated. */
export const PLAYER = {
  radius: 11.32,
  height: 72,
  chestHeight: 36,
  stepHeight: 18,
  /** How far below a destination its ground may be. */
  maxDrop: 64,
  walkSpeed: 110,
  reach: 130,
} as const;

/** The length of the segment at the core of the player's capsule. */
export const SPINE = PLAYER.height - 2 * PLAYER.radius;

/** The least upward part of a unit normal that still counts as ground: 45°, with room for rounding. */
export const GROUND_NORMAL_Z = Math.SQRT1_2 - 1e-9;

/** Touching is not overlapping, and rounding must not make it so. */
export const TOUCH = 1e-6;
