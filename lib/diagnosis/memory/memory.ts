import { STALE_AFTER_MS } from "@/lib/protocol/order";
import type { Finding } from "../findings";
import type { FleetLookup } from "../fleet-lookup";
import { followExits, PINNED_FOR, pinnedFindings, type Exit } from "./exits";
import { fallFindings, followFalls, type Fall } from "./falls";
import { placeOf, type Snapshot } from "./step";
import { followWaits, waitFindings, type Wait } from "./waits";

/**
 * What a host's last seconds of reports add to the latest one. It is small, plain JSON with a clock of its own, so that
 * whichever instance gets the next report can carry it on.
 */
export interface Memory {
  /** Seconds since it began. */
  clock: number;
  exits: Exit[];
  falls: Fall[];
  waits: Wait[];
}

/** A report, and the memory that ends in it. */
export interface Past extends Snapshot {
  memory: Memory;
}

/** Where a host that has just started comes from: everyone in its first report is joining. */
export const NO_PAST: Past = {
  report: { vehicles: [], characters: [] },
  occupants: new Map(),
  memory: { clock: 0, exits: [], falls: [], waits: [] },
};

/** The memory after one more report. `waited` is the seconds since the last, and serves where the host's clock does not. */
export function remember(past: Past, after: Snapshot, waited: number, fleet: FleetLookup): Memory {
  const { memory } = past;
  const onHost = (after.report.time ?? NaN) - (past.report.time ?? NaN);
  // Little is known of a silence. Whoever has no pawn on both sides of one may have had several in it.
  const seconds = Math.min(onHost > 0 ? onHost : waited, STALE_AFTER_MS / 1000);
  const step = { before: past, after, seconds, now: memory.clock + seconds };
  const exits = followExits(memory.exits, step, fleet);
  return {
    clock: step.now,
    exits,
    falls: followFalls(memory.falls, exits, step),
    waits: followWaits(memory.waits, step),
  };
}

/** Longer than any wait that a host would state. */
const LONG_AGO = -86_400;

/** For a host that was running before Motorpool was. What was found before then goes on, if the report bears it out. */
export function resumeMemory(now: Snapshot, open: Finding[], fleet: FleetLookup): Memory {
  const memory: Memory = { clock: 0, exits: [], falls: [], waits: [] };
  for (const { who, code, vehicle, cause } of open) {
    const spot = placeOf(now.occupants.get(who));
    if (code === "missing-pawn" || code === "unavailable") {
      memory.waits.push({ who, for: cause === "never-spawned" ? "first-pawn" : "pawn", since: LONG_AGO });
    } else if (code === "incapacitated-occupant") {
      memory.waits.push({ who, for: "recovery", since: LONG_AGO });
    } else if (code === "falling" && spot) {
      memory.falls.push({ who, vehicle, cause, since: 0, from: spot[2], stalled: false, isThroughMap: true });
    } else if ((code === "overlapping-players" || code === "under-vehicle") && spot && vehicle) {
      const overturned = cause === "overturned";
      memory.exits.push({ who, vehicle, overturned, at: -PINNED_FOR, spot, pinnedBy: "vehicle" });
    }
  }
  const { falls } = memory;
  return { ...remember({ ...now, memory }, now, 0, fleet), falls };
}

/** What is likely wrong, as of the report in which the memory ends. */
export function inferredFindings({ clock, exits, falls, waits }: Memory, now: Snapshot): Finding[] {
  return [...fallFindings(falls), ...pinnedFindings(exits, clock), ...waitFindings(waits, now, clock)];
}
