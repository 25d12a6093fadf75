import type { AuditEntry, AuditFilter } from "@/lib/api/contract/audit";
import type { Page } from "@/lib/api/contract/base";
import { applying, previewing } from "@/lib/server/changes/preview";
import type { Tx } from "@/lib/server/database/database";
import { readPage } from "@/lib/server/database/keyset";
import { matchesSearch } from "@/lib/server/database/search";
import { all, instant, iso, sql } from "@/lib/server/database/sql";
import { routes } from "@/lib/server/http/context";
import { downloadSheet } from "@/lib/server/sheets/download";
import { undo } from "./undo";

const UNDONE_BY = sql`(SELECT number FROM "AuditEntry" WHERE undoes = e.number)`;
const COLUMNS = sql`e.number, ${iso("e.at")} AS at, e."actorName" AS actor, e.action, e."subjectId", e.summary, e.reason, e.before, e.after,
  e.undoes, ${UNDONE_BY} AS "undoneBy", e.undoable AND ${UNDONE_BY} IS NULL AS undoable`;

function listEntries(tx: Tx, input: AuditFilter & { cursor?: string; limit: number }): Promise<Page<AuditEntry>> {
  const { search, action, actorId, subjectId, vehicleId, characterId, from, to } = input;
  return readPage<AuditEntry>(tx, {
    ...input,
    select: COLUMNS,
    from: sql`"AuditEntry" e`,
    where: all(
      matchesSearch(sql`e.search`, search),
      action && (action.includes(".") ? sql`e.action = ${action}` : sql`starts_with(e.action, ${`${action}.`})`),
      actorId && sql`e."actorId" = ${actorId}`,
      subjectId && sql`e."subjectId" = ${subjectId}`,
      vehicleId && sql`e.number IN (SELECT change FROM "VehicleChange" WHERE "vehicleId" = ${vehicleId})`,
      characterId && sql`e.number IN (SELECT change FROM "CharacterChange" WHERE "characterId" = ${characterId})`,
      from && sql`e.at >= ${instant(from)}`,
      to && sql`e.at <= ${instant(to)}`,
    ),
    sort: [["e.number", "int"]],
    direction: "desc",
  });
}

const asJson = (value: unknown): string | null => (value === null ? null : JSON.stringify(value));

export const audit = routes.audit.router({
  list: routes.audit.list.handler(({ input, context }) => listEntries(context.app.db, input)),

  export: routes.audit.export.handler(({ input, context }) =>
    downloadSheet(
      "audit",
      ["Number", "Time", "Actor", "Action", "Subject", "Summary", "Reason", "Before", "After"],
      (page) => listEntries(context.app.db, { ...input, ...page }),
      (entry) => [
        String(entry.number),
        entry.at,
        entry.actor,
        entry.action,
        entry.subjectId,
        entry.summary,
        entry.reason,
        asJson(entry.before),
        asJson(entry.after),
      ],
    ),
  ),

  previewUndo: routes.audit.previewUndo.handler(previewing(undo)),
  undo: routes.audit.undo.handler(applying(undo)),
});
