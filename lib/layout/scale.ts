// A prefab's root scale stretches the vehicle and its offsets, but not its players.
import type { Body } from "@/lib/space/body";
import { multiply, ONE, rounded, type Vec3 } from "@/lib/space/vector";
import { mapOffsets, type Offsets } from "@/lib/vehicle/offsets";

export function isScaled(scale: Vec3 | undefined): scale is Vec3 {
  return scale?.some((factor) => factor !== 1) ?? false;
}

export function scaleBody(body: Body, scale: Vec3 | undefined): Body {
  if (!isScaled(scale)) return body;
  const stretch: Vec3 = [Math.abs(scale[0]), Math.abs(scale[1]), Math.abs(scale[2])];
  return {
    ...body,
    boxes: body.boxes.map(({ center, size }) => ({ center: multiply(center, scale), size: multiply(size, stretch) })),
  };
}

export function bodyInGame({ body, scale }: { body: Body; scale?: Vec3 }): Body {
  return scaleBody(body, scale);
}

export function scaleOffsets(offsets: Offsets, scale: Vec3 | undefined): Offsets {
  return isScaled(scale) ? mapOffsets((name) => multiply(offsets[name], scale)) : offsets;
}

/** The offset that puts someone at this point of the scaled vehicle. */
export function unscalePoint(point: Vec3, scale: Vec3 | undefined): Vec3 {
  return isScaled(scale) ? rounded([point[0] / scale[0], point[1] / scale[1], point[2] / scale[2]]) : point;
}

/** A scale of one is left out, so that equal appearances compare equal. So is one of zero, which shows nothing. */
export function withRootScale<Scaled extends { scale?: Vec3 }>(appearance: Scaled, scale: Vec3 = ONE): Scaled {
  const scaled = { ...appearance, scale } as Scaled;
  if (!isScaled(scale) || scale.includes(0)) delete scaled.scale;
  return scaled;
}
