import type { Vec3 } from "@/lib/space/vector";

const TENTHS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

/** A distance for a sentence. One that is too small to show is still not called zero. */
export function inches(distance: number): string {
  const shown = distance > 0 ? Math.max(0.1, distance) : distance + 0;
  return `${TENTHS.format(shown)} in`;
}

export function sizeText(size: Vec3): string {
  return `${size.map((side) => Number(side.toFixed(1))).join(" × ")} in`;
}
