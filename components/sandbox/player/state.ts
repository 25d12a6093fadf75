import { replaceEqualDeep } from "@tanstack/react-query";
import type { Violation } from "@/lib/sandbox/engine/monitor";
import type { Comparison } from "@/lib/sandbox/run/compare";
import type { TraceRow } from "@/lib/sandbox/run/trace";
import type { Frame } from "@/lib/sandbox/session/frame";
import type { ScenarioInfo } from "@/lib/sandbox/session/scenario-info";
import type { RunUpdate, Update } from "@/lib/sandbox/session/session";

/** One run of the steps. There are two while as shipped and hardened are side by side. */
export interface RunView {
  frame: Frame;
  trace: TraceRow[];
  violations: Violation[];
  furthest: number;
}

/** What there is to show at one tick. */
export interface Snapshot {
  tick: number;
  end: number;
  runs: RunView[];
}

export interface Pickable {
  kind: "vehicle" | "wall";
  id: string;
}

export type CameraMode = "follow" | "overhead";

export interface SandboxState {
  info: ScenarioInfo;
  /** What whoever made the scenario had to assume or leave out. */
  notes: string[];
  /** Updated on every frame, for the viewport. */
  live: Snapshot;
  /** The same, but updated less often during play, for the panels. */
  snapshot: Snapshot;
  /** Something was recorded since it was opened, downloaded or shared. */
  isUnsaved: boolean;
  isPlaying: boolean;
  speed: number;
  /** The tick that is being wound to. */
  seekTarget: number | null;
  /** The character under control. */
  who: string | null;
  picked: Pickable | null;
  camera: CameraMode;
  comparison: Comparison | null;
  /** Which run the panels show. */
  side: number;
}

export const SIDE_NAMES = ["As shipped", "Hardened"] as const;

export function snapshotAfter({ tick, end, runs }: Update, before?: Snapshot): Snapshot {
  return { tick, end, runs: runs.map((run, side) => runAfter(run, before?.runs[side])) };
}

/** Whatever has not changed keeps its identity, so that it is not drawn again. */
function runAfter({ keptRows, newRows, ...run }: RunUpdate, before?: RunView): RunView {
  const trace = before?.trace ?? [];
  const isSame = keptRows === trace.length && newRows.length === 0;
  return {
    ...run,
    frame: replaceEqualDeep(before?.frame, run.frame),
    trace: isSame ? trace : trace.slice(0, keptRows).concat(newRows),
  };
}
