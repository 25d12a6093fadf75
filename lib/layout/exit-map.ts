import { boundsOfBody, type Body } from "@/lib/space/body";
import { PLAYER } from "@/lib/space/player";
import { length } from "@/lib/space/vector";
import { FlatGround } from "./flat-ground";
import type { Offsets } from "@/lib/vehicle/offsets";

export const EXIT_CELL = { blocked: 0, valid: 1, tooFar: 2 } as const;

const MARGIN = 36;
const FINEST_CELL = 3;
const MOST_CELLS_ALONG = 100;

export interface ExitMap {
  /** The corner of the first cell. */
  min: [x: number, y: number];
  /** The height of the ground. */
  z: number;
  cell: number;
  columns: number;
  rows: number;
  /** One EXIT_CELL for each cell's centre, row by row. A row runs along x. */
  cells: Uint8Array;
}

/** Where an exit would be valid on flat ground. Of the offsets, only the exit's height matters. */
export function exitMap(body: Body, { exitOffset }: Pick<Offsets, "exitOffset">): ExitMap {
  const ground = new FlatGround(body);
  const {
    min: [minX, minY],
    max: [maxX, maxY],
  } = boundsOfBody(body);
  const low = (edge: number): number => Math.min(edge, -PLAYER.reach) - MARGIN;
  const high = (edge: number): number => Math.max(edge, PLAYER.reach) + MARGIN;
  const min: ExitMap["min"] = [low(minX), low(minY)];
  const [along, across] = [high(maxX) - min[0], high(maxY) - min[1]];
  const cell = Math.max(FINEST_CELL, Math.ceil(Math.max(along, across) / MOST_CELLS_ALONG));
  const [columns, rows] = [Math.ceil(along / cell), Math.ceil(across / cell)];

  const cells = Uint8Array.from({ length: columns * rows }, (_, at) => {
    const x = min[0] + ((at % columns) + 0.5) * cell;
    const y = min[1] + (Math.floor(at / columns) + 0.5) * cell;
    const landing = ground.land([x, y, exitOffset[2]]);
    if (landing.fault !== null) return EXIT_CELL.blocked;
    return length(landing.standing) <= PLAYER.reach ? EXIT_CELL.valid : EXIT_CELL.tooFar;
  });
  return { min, z: ground.z, cell, columns, rows, cells };
}
