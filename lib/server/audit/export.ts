import { withoutRowLists } from "@/lib/api/audit-lists";
import type { AffectedRow, AuditEntry, AuditFilter } from "@/lib/api/contract/audit";
import type { Page, Stream } from "@/lib/api/contract/base";
import { BYTE_ORDER_MARK, writeRows } from "@/lib/formats/csv/write-sheet";
import type { Tx } from "@/lib/server/core/database/database";
import { vehicleName } from "@/lib/server/fleet/wording";
import { download } from "@/lib/server/http/download";
import { listEntries } from "./entries";
import { listAffectedRows } from "./rows";

const PAGE_SIZE = 2000;
const TITLES = [
  ...["Number", "Time", "Actor", "Action", "Subject", "Summary", "Reason", "Before", "After"],
  ...["Row", "Outcome", "Vehicle", "Character", "Character id", "Group", "Level"],
];

const asJson = (value: unknown): string | null => (value === null ? null : JSON.stringify(value));

function lineOf(entry: AuditEntry, row?: AffectedRow): (string | null)[] {
  const { number, at, actor, action, subjectId, summary, reason } = entry;
  const { before, after } =
    row ?? (entry.truncated ? { before: withoutRowLists(entry.before), after: withoutRowLists(entry.after) } : entry);
  const vehicle = row?.vehicle && vehicleName(row.vehicle);
  const ofRow = [
    row?.type,
    row?.outcome,
    vehicle,
    row?.character?.name,
    row?.character?.id,
    row?.group?.name,
    row?.level,
  ];
  return [
    String(number),
    at,
    actor,
    action,
    subjectId,
    summary,
    reason,
    asJson(before),
    asJson(after),
    ...ofRow.map((cell) => cell ?? null),
  ];
}

async function* pagesOf<Item>(
  read: (page: { cursor?: string; limit: number }) => Promise<Page<Item>>,
  first?: Page<Item>,
): AsyncGenerator<Item[]> {
  let page = first ?? (await read({ limit: PAGE_SIZE }));
  yield page.items;
  while (page.nextCursor) yield (page = await read({ cursor: page.nextCursor, limit: PAGE_SIZE })).items;
}

/** A line for each change and, after one that is too large for its own cells, a line for each row that it affected. */
export async function exportEntries(tx: Tx, filter: AuditFilter): Promise<Stream> {
  // Before the response begins, while a failure can still be an error.
  const first = await listEntries(tx, { ...filter, limit: PAGE_SIZE });
  async function* parts(): AsyncGenerator<string> {
    yield BYTE_ORDER_MARK + writeRows([TITLES]);
    for await (const entries of pagesOf((page) => listEntries(tx, { ...filter, ...page }), first)) {
      for (const entry of entries) {
        yield writeRows([lineOf(entry)]);
        if (!entry.truncated) continue;
        for await (const rows of pagesOf((page) => listAffectedRows(tx, { change: entry.number, ...page })))
          yield writeRows(rows.map((row) => lineOf(entry, row)));
      }
    }
  }
  return download("motorpool-audit.csv", "text/csv; charset=utf-8", parts());
}
