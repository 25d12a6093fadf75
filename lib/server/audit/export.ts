import { withoutRowLists } from "@/lib/api/audit-lists";
import type { AffectedRow, AuditEntry, AuditFilter } from "@/lib/api/contract/audit";
import { csvParts, readPages, type Line } from "@/lib/server/core/csv-export";
import type { Tx } from "@/lib/server/core/database/database";
import { vehicleName } from "@/lib/server/fleet/wording";
import { listEntries } from "./entries";
import { listAffectedRows } from "./rows";

const TITLES = [
  ...["Number", "Time", "Actor", "Action", "Subject", "Summary", "Reason", "Before", "After"],
  ...["Row", "Outcome", "Vehicle", "Character", "Character id", "Group", "Level", "Acting character id"],
];

const asJson = (value: unknown): string | null => (value === null ? null : JSON.stringify(value));

/** Those of an earlier season are gone, so its entry gives the few that it holds. */
const hasRows = (entry: AuditEntry): boolean => entry.truncated && !entry.earlierSeason;

function lineOf(entry: AuditEntry, row?: AffectedRow): Line {
  const { number, at, actor, action, subjectId, summary, reason } = entry;
  const { before, after } =
    row ?? (hasRows(entry) ? { before: withoutRowLists(entry.before), after: withoutRowLists(entry.after) } : entry);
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
    entry.actorCharacterId,
  ];
}

/** A line for each change and, after one that is too large for its own cells, a line for each row that it affected. */
export async function exportEntries(tx: Tx, filter: AuditFilter): Promise<AsyncIterable<string>> {
  const pages = await readPages((page) => listEntries(tx, { ...filter, ...page }));
  async function* lines(): AsyncGenerator<Line[]> {
    for await (const entries of pages) {
      for (const entry of entries) {
        yield [lineOf(entry)];
        if (!hasRows(entry)) continue;
        for await (const rows of await readPages((page) => listAffectedRows(tx, { change: entry.number, ...page })))
          yield rows.map((row) => lineOf(entry, row));
      }
    }
  }
  return csvParts(TITLES, lines());
}
