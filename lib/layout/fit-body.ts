import { MAX_BODY_BOXES, type Body } from "@/lib/space/body";
import { boxOfBounds, union, type Bounds, type Box } from "@/lib/space/box";
import { footprintOf, type Footprint } from "./footprint";

/** A cut must remove this share of the outline's volume to be worth another box. */
const LEAST_GAIN = 0.0008;
const THINNEST = 0.1;

/** A rectangle of cells: from `start` up to `end`, as column and row. */
interface Region {
  start: [number, number];
  end: [number, number];
}

interface Piece {
  bounds: Bounds;
  /** The best cut, and the empty volume that it removes. */
  halves: Region[];
  gain: number;
}

function join(a: Bounds | null, b: Bounds | null): Bounds | null {
  return a && b ? union(a, b) : (a ?? b);
}

function volume(bounds: Bounds | null): number {
  return bounds
    ? (bounds.max[0] - bounds.min[0]) * (bounds.max[1] - bounds.min[1]) * (bounds.max[2] - bounds.min[2])
    : 0;
}

function stripsOf({ cells, columns }: Footprint, { start, end }: Region, axis: 0 | 1): (Bounds | null)[] {
  const strips = new Array<Bounds | null>(end[axis] - start[axis]).fill(null);
  for (let row = start[1]; row < end[1]; row++) {
    for (let column = start[0]; column < end[0]; column++) {
      const strip = (axis === 0 ? column : row) - start[axis];
      strips[strip] = join(strips[strip]!, cells[row * columns + column]!);
    }
  }
  return strips;
}

function pieceOf(footprint: Footprint, region: Region): Piece {
  const piece: Piece = { bounds: stripsOf(footprint, region, 0).reduce(join)!, halves: [], gain: 0 };
  for (const axis of [0, 1] as const) {
    const strips = stripsOf(footprint, region, axis);
    for (let at = 1; at < strips.length; at++) {
      const before = strips.slice(0, at).reduce(join);
      const after = strips.slice(at).reduce(join);
      const gain = volume(piece.bounds) - volume(before) - volume(after);
      if (!before || !after || gain <= piece.gain) continue;
      const line = (corner: [number, number]): [number, number] =>
        axis === 0 ? [region.start[0] + at, corner[1]] : [corner[0], region.start[1] + at];
      piece.gain = gain;
      piece.halves = [
        { start: region.start, end: line(region.end) },
        { start: line(region.start), end: region.end },
      ];
    }
  }
  return piece;
}

/** Rounded outwards to the hundredth, so that neighbours leave no crack and the body reads well in a file. */
function tidyBox(bounds: Bounds): Box {
  const down = (value: number): number => Math.floor(value * 100 + 0.01) / 100;
  const up = (value: number): number => Math.ceil(value * 100 - 0.01) / 100;
  const { min, max } = bounds;
  const { center, size } = boxOfBounds({
    min: [down(min[0]), down(min[1]), down(min[2])],
    max: [up(max[0]), up(max[1]), up(max[2])],
  });
  const tidy = (value: number): number => Math.round(value * 1000) / 1000 + 0;
  const span = (value: number): number => Math.max(THINNEST, tidy(value));
  return {
    center: [tidy(center[0]), tidy(center[1]), tidy(center[2])],
    size: [span(size[0]), span(size[1]), span(size[2])],
  };
}

/**
 * Boxes that cover a mesh. Starting from its outline, the box whose cut removes the most air is cut, again and again.
 * Cuts are upright, so a cabin is solid from floor to roof, whether or not the mesh is closed.
 */
export function fitBody(triangles: Float32Array, mostBoxes = MAX_BODY_BOXES): Body {
  const footprint = footprintOf(triangles);
  const pieces = [pieceOf(footprint, { start: [0, 0], end: [footprint.columns, footprint.rows] })];
  const worthwhile = volume(pieces[0]!.bounds) * LEAST_GAIN;
  while (pieces.length < mostBoxes) {
    const best = pieces.reduce((a, b) => (b.gain > a.gain ? b : a));
    if (best.gain <= worthwhile) break;
    pieces.splice(pieces.indexOf(best), 1, ...best.halves.map((half) => pieceOf(footprint, half)));
  }
  return { boxes: pieces.map((piece) => tidyBox(piece.bounds)) };
}
