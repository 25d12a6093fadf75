import { Readable } from "node:stream";
import type { ImportProgress } from "@/lib/api/contract/sheets";

export type OnProgress = (progress: Omit<ImportProgress, "type">) => void;

const REPEAT_MS = 400;

/** The progress of some work, until it ends. Through a step that cannot be counted, the last is told again. */
export function followProgress<Result>(work: (onProgress: OnProgress) => Promise<Result>): {
  events: AsyncIterable<ImportProgress>;
  result: Promise<Result>;
} {
  const events = new Readable({ objectMode: true, read() {} });
  let last: ImportProgress | undefined;
  const repeat = setInterval(() => last && events.push(last), REPEAT_MS);
  const result = work((progress) => {
    events.push((last = { type: "progress", ...progress }));
    repeat.refresh();
  });
  void Promise.allSettled([result]).then(() => {
    clearInterval(repeat);
    // A large report takes most of a second to pack, which the wait for a repeat must not add to.
    if (last) events.push(last);
    setImmediate(() => events.push(null));
  });
  return { events, result };
}
