import { download } from "@/components/ui/download";
import type { TraceRow } from "@/lib/sandbox/trace";
import { writeScenario } from "@/lib/sandbox/write-scenario";
import type { Player } from "./engine/player";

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
}

export async function downloadTrace(title: string, trace: TraceRow[]): Promise<void> {
  const { traceCsv } = await import("@/lib/sandbox/trace-csv");
  download(`${fileStem(title)}-trace.csv`, traceCsv(trace), "text/csv");
}
