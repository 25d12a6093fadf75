import { BYTE_ORDER_MARK, writeRows } from "@/lib/formats/csv/write-sheet";
import type { TraceRow } from "./trace";

const COLUMNS: Record<string, (row: TraceRow) => string | number | null> = {
  at: ({ at }) => at,
  who: ({ who }) => who,
  from: ({ from }) => from,
  event: ({ event }) => event,
  "conditions held": (row) => conditionsThat(true, row),
  "condition failed": (row) => conditionsThat(false, row),
  authority: ({ authority }) => authority,
  movement: ({ movement }) => movement,
  to: ({ to }) => to,
  reason: ({ reason }) => reason,
  invariant: ({ invariant }) => invariant,
  explanation: ({ explanation }) => explanation,
};

function conditionsThat(held: boolean, { conditions }: TraceRow): string {
  return conditions.flatMap((condition) => (condition.held === held ? condition.name : [])).join("; ");
}

export function traceCsv(trace: readonly TraceRow[]): string {
  const cells = Object.values(COLUMNS);
  return BYTE_ORDER_MARK + writeRows([Object.keys(COLUMNS), ...trace.map((row) => cells.map((cell) => cell(row)))]);
}
