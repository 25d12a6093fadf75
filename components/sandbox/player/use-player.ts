import { createContext, use, useMemo } from "react";
import { useStore } from "zustand";
import type { Names } from "@/lib/diagnosis/wording";
import type { TraceRow } from "@/lib/sandbox/run/trace";
import { secondsOf } from "@/lib/sandbox/scenario/time";
import type { CharacterView } from "@/lib/sandbox/session/frame";
import type { Player } from "./player";
import type { SandboxState, RunView } from "./state";

export const PlayerContext = createContext<Player | null>(null);

export function usePlayer(): Player {
  return use(PlayerContext)!;
}

export function useSandbox<Part>(select: (state: SandboxState) => Part): Part {
  return useStore(usePlayer().store, select);
}

/** The run that the panels show, or that of a given side. */
export function useRun(of?: number): RunView {
  return useSandbox(({ snapshot, side }) => snapshot.runs[of ?? side] ?? snapshot.runs[0]!);
}

export function useIsSideBySide(): boolean {
  return useSandbox(({ snapshot }) => snapshot.runs.length > 1);
}

/** Undefined before it joins, and where there are no characters. */
export function useControlled(side?: number): CharacterView | undefined {
  const who = useSandbox((state) => state.who);
  return useRun(side).frame.characters.find(({ id }) => id === who);
}

export function useNames(): Names {
  const { characters, vehicles } = useSandbox(({ info }) => info);
  return useMemo(
    () => ({ character: (id) => characters.get(id)?.name ?? id, vehicle: (id) => vehicles.get(id)?.name ?? id }),
    [characters, vehicles],
  );
}

/** About the character under control, up to the present moment. */
export function useLatestDecision(): TraceRow | undefined {
  const who = useSandbox((state) => state.who);
  const now = useSandbox(({ snapshot }) => secondsOf(snapshot.tick));
  return useRun().trace.findLast((row) => row.at <= now && row.who === who);
}
