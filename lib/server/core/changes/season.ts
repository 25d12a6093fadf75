import type { AuditAction } from "@/lib/api/audit-actions";
import type { Tx } from "@/lib/server/core/database/database";
import { sql } from "@/lib/server/core/database/sql";
import { conflict } from "@/lib/server/core/errors";

export const SEASON_ACTION = "season.start" satisfies AuditAction;

/** Changes before this one are about an earlier season's characters and vehicles, whose ids others may have now. */
export const SEASON_STARTED_IN = sql`(SELECT "seasonStartedIn" FROM "ChangeCounter")`;

/** What the audit entry of a new season holds in `after`. */
export interface SeasonStart {
  season: number;
  backup: string;
}

/** Refuses a change or a time of an earlier season. `refusal` is followed by where that season is kept. */
export async function requireThisSeason(tx: Tx, past: number | Date, refusal: string): Promise<void> {
  const next = await tx.auditEntry.findFirst({
    where: { action: SEASON_ACTION, ...(past instanceof Date ? { at: { gt: past } } : { number: { gt: past } }) },
    orderBy: { number: "asc" },
  });
  if (!next) return;
  const { season, backup } = next.after as unknown as SeasonStart;
  throw conflict(`${refusal} Change ${next.number} ended season ${season - 1}, and saved it in the backup ${backup}.`);
}
