import type { Exit, Replay } from "@/lib/api/contract/replays";
import { GAP_MS } from "@/lib/diagnosis/recording/motion";
import { RECORDING_LIMITS } from "@/lib/diagnosis/recording/recording";
import { FINDING_TITLES, type Names } from "@/lib/diagnosis/wording";
import { pointText } from "../point-text";

export function namesIn({ characters, vehicles }: Replay): Names {
  return {
    character: (id) => characters.find((it) => it.id === id)?.name ?? id,
    vehicle: (id) => vehicles.find((it) => it.id === id)?.name ?? id,
  };
}

/** From the start of the finding, such as "−4.5 s". */
export function momentText(at: number): string {
  const tenths = Math.round(at / 100);
  return `${tenths < 0 ? "−" : tenths > 0 ? "+" : ""}${(Math.abs(tenths) / 10).toFixed(1)} s`;
}

export function offsetText({ offset, isReported }: Pick<Exit, "offset" | "isReported">): string {
  if (!offset) return "Not known";
  return `${pointText(offset)}, as ${isReported ? "reported" : "published"}`;
}

/** A sentence for each way in which a recording is less than whole. */
export function shortcomingsOf({ id, frames, host }: Replay): string[] {
  const seconds = (ms: number): string => `${Math.round(ms / 1000)} s`;
  const [before, after] = [-frames[0]!.at, frames.at(-1)!.at];
  const gaps = frames.slice(1).map(({ at }, index) => at - frames[index]!.at);
  const missing = gaps.filter((gap) => gap > GAP_MS).reduce((sum, gap) => sum + gap, 0);
  const recorded = before < 500 ? "Nothing" : `Only ${seconds(before)}`;
  return [
    before < RECORDING_LIMITS.beforeMs - GAP_MS &&
      `${recorded} before the fault was recorded: ${host.name} or Motorpool had just started, or no reports came.`,
    missing > 0 && `No report came for ${seconds(missing)} of it. Nothing moves in the hatched part.`,
    id === null && "It is still being recorded.",
    id !== null &&
      after < RECORDING_LIMITS.afterMs - GAP_MS &&
      `It ends ${after < 500 ? "at" : `${seconds(after)} after`} the fault, when the reports stopped.`,
  ].filter((sentence) => sentence !== false);
}

export function titleOf(replay: Replay): string {
  return `${FINDING_TITLES[replay.code]}: ${namesIn(replay).character(replay.who)}`;
}
