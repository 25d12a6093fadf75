import { extentAround, type Extent } from "@/lib/space/extent";
import { clamp } from "@/lib/space/vector";
import { boundsOfPoints, sizeOf } from "./bounds";

const CELLS_ALONG = 64;

/** A grid over the vehicle, seen from above. Each cell has the exact extent of the mesh inside it, or null. */
export interface Footprint {
  columns: number;
  rows: number;
  cells: (Extent | null)[];
}

type Point = [number, number, number];

/** Cuts a polygon where an axis reaches `at`, into the part before and the part after. */
function cut(polygon: Point[], axis: 0 | 1, at: number): [Point[], Point[]] {
  const before: Point[] = [];
  const after: Point[] = [];
  for (let index = 0; index < polygon.length; index++) {
    const a = polygon[index]!;
    const b = polygon[(index + 1) % polygon.length]!;
    (a[axis] < at ? before : after).push(a);
    if (a[axis] < at === b[axis] < at) continue;
    const t = (at - a[axis]) / (b[axis] - a[axis]);
    const crossing: Point = [a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1]), a[2] + t * (b[2] - a[2])];
    before.push(crossing);
    after.push(crossing);
  }
  return [before, after];
}

function grow(extent: Extent, point: Point): void {
  extent.minX = Math.min(extent.minX, point[0]);
  extent.maxX = Math.max(extent.maxX, point[0]);
  extent.minY = Math.min(extent.minY, point[1]);
  extent.maxY = Math.max(extent.maxY, point[1]);
  extent.minZ = Math.min(extent.minZ, point[2]);
  extent.maxZ = Math.max(extent.maxZ, point[2]);
}

export function footprintOf(triangles: Float32Array): Footprint {
  const bounds = boundsOfPoints([triangles]);
  const [length, width] = sizeOf(bounds);
  const nominal = Math.max(length, width) / CELLS_ALONG || 1;
  const columns = Math.max(1, Math.round(length / nominal));
  const rows = Math.max(1, Math.round(width / nominal));
  const counts = [columns, rows] as const;
  const steps = [length / columns || 1, width / rows || 1] as const;
  const cells = new Array<Extent | null>(columns * rows).fill(null);

  function eachStrip(polygon: Point[], axis: 0 | 1, visit: (piece: Point[], strip: number) => void): void {
    let first = Infinity;
    let last = -Infinity;
    for (const point of polygon) {
      const strip = clamp(Math.floor((point[axis] - bounds.min[axis]) / steps[axis]), 0, counts[axis] - 1);
      first = Math.min(first, strip);
      last = Math.max(last, strip);
    }
    let rest = polygon;
    for (let strip = first; strip < last; strip++) {
      const [piece, after] = cut(rest, axis, bounds.min[axis] + (strip + 1) * steps[axis]);
      if (piece.length > 0) visit(piece, strip);
      rest = after;
    }
    if (rest.length > 0) visit(rest, last);
  }

  const corner = (at: number): Point => [triangles[at]!, triangles[at + 1]!, triangles[at + 2]!];
  for (let at = 0; at < triangles.length; at += 9) {
    eachStrip([corner(at), corner(at + 3), corner(at + 6)], 0, (strip, column) =>
      eachStrip(strip, 1, (piece, row) => {
        const cell = (cells[row * columns + column] ??= extentAround(piece[0]!, 0, 0, 0));
        for (const point of piece) grow(cell, point);
      }),
    );
  }
  return { columns, rows, cells };
}
