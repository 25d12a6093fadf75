import { setImmediate as breathe } from "node:timers/promises";

/** A few milliseconds of work. */
export const SLICE_ROWS = 500;

/** For a long loop on the main thread: between slices the server answers others. */
export async function* slices<Row>(rows: readonly Row[]): AsyncGenerator<Row[]> {
  for (let start = 0; start < rows.length; start += SLICE_ROWS) {
    yield rows.slice(start, start + SLICE_ROWS);
    await breathe();
  }
}
