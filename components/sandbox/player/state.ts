import { replaceEqualDeep } from "@tanstack/react-query";
import type { Comparison } from "@/lib/sandbox/run/compare";
import type { Violation } from "@/lib/sandbox/engine/monitor";
import type { Frame } from "@/lib/sandbox/session/frame";
import type { Script } from "@/lib/sandbox/session/scenario-info";
import type { TakeUpdate, Update } from "@/lib/sandbox/session/session";
import type { TraceRow } from "@/lib/sandbox/run/trace";

/** One run of the steps. There are two while as shipped and hardened are side by side. */
export interface Take {
  frame: Frame;
  trace: TraceRow[];
  violations: Violation[];
  furthest: number;
}

export interface Moment {
  tick: number;
  end: number;
  takes: Take[];
}

export interface Thing {
  kind: "vehicle" | "wall";
  id: string;
}

export type CameraMode = "follow" | "overhead";

export interface SandboxState {
  script: Script;
  /** What whoever made the scenario had to assume or leave out. */
  notes: string[];
  /** The newest moment, for the viewport. */
  live: Moment;
  /** The same, but renewed less often during play, for the panels. */
  moment: Moment;
  /** Something was recorded since it was opened, downloaded or shared. */
  isUnsaved: boolean;
  isPlaying: boolean;
  speed: number;
  /** The tick that is being wound to. */
  goal: number | null;
  /** The character under control. */
  who: string | null;
  picked: Thing | null;
  camera: CameraMode;
  comparison: Comparison | null;
  /** Which take the panels show. */
  side: number;
}

export const SIDE_NAMES = ["As shipped", "Hardened"] as const;

export function momentAfter({ tick, end, takes }: Update, before?: Moment): Moment {
  return { tick, end, takes: takes.map((take, side) => takeAfter(take, before?.takes[side])) };
}

/** Whatever has not changed keeps its identity, so that it is not drawn again. */
function takeAfter({ keptRows, newRows, ...take }: TakeUpdate, before?: Take): Take {
  const trace = before?.trace ?? [];
  const isSame = keptRows === trace.length && newRows.length === 0;
  return {
    ...take,
    frame: replaceEqualDeep(before?.frame, take.frame),
    trace: isSame ? trace : trace.slice(0, keptRows).concat(newRows),
  };
}
