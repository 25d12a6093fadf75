import { download } from "@/components/ui/download";
import type { TraceRow } from "@/lib/sandbox/run/trace";
import { writeScenario } from "@/lib/sandbox/scenario/write-scenario";
import type { Player } from "./player/player";

function fileStem(title: string): string {
  return (
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 80) ?? "scenario"
  );
}

export async function downloadScenario(player: Player): Promise<void> {
  const scenario = await player.scenario();
  download(`${fileStem(scenario.title)}.json`, writeScenario(scenario), "application/json");
  player.set({ isUnsaved: false });
}

export async function downloadTrace(player: Player, isWanted: (row: TraceRow) => boolean): Promise<void> {
  const [{ traceCsv }, trace] = await Promise.all([import("@/lib/sandbox/run/trace-csv"), player.wholeTrace()]);
  if (trace) download(`${fileStem(player.state.info.title)}-trace.csv`, traceCsv(trace.filter(isWanted)), "text/csv");
}
