/** A point or direction in the engine's space: +X forward, +Y left, +Z up, in inches. */
export type Vec3 = readonly [x: number, y: number, z: number];
