import { boundsOfPoints, sizeOf, type Bounds } from "@/lib/space/box";
import { clamp } from "@/lib/space/vector";

const CELLS_ALONG = 64;

/** A grid over the vehicle, seen from above. Each cell has the exact extent of the mesh inside it, or null. */
export interface Footprint {
  columns: number;
  rows: number;
  cells: (Bounds | null)[];
}

type Point = [number, number, number];
type Cell = Record<keyof Bounds, Point>;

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

function grow({ min, max }: Cell, point: Point): void {
  for (const axis of [0, 1, 2] as const) {
    min[axis] = Math.min(min[axis], point[axis]);
    max[axis] = Math.max(max[axis], point[axis]);
  }
}

export function footprintOf(triangles: Float32Array): Footprint {
  const bounds = boundsOfPoints([triangles]);
  const [length, width] = sizeOf(bounds);
  const nominal = Math.max(length, width) / CELLS_ALONG || 1;
  const columns = Math.max(1, Math.round(length / nominal));
  const rows = Math.max(1, Math.round(width / nominal));
  const counts = [columns, rows] as const;
  const steps = [length / columns || 1, width / rows || 1] as const;
  const cells = new Array<Cell | null>(columns * rows).fill(null);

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
        const cell = (cells[row * columns + column] ??= { min: [...piece[0]!], max: [...piece[0]!] });
        for (const point of piece) grow(cell, point);
      }),
    );
  }
  return { columns, rows, cells };
}
