// What the rest of the fleet must know of the demo's rows.
import type { AuditAction } from "@/lib/api/audit-actions";
import type { Tx } from "@/lib/server/database/database";
import type { Vehicle } from "@/lib/server/database/generated/client";
import { sql } from "@/lib/server/database/sql";

export type IdHolder = Pick<Vehicle, "demo" | "removedAt" | "removedIn" | "undoneIn">;

/**
 * A removed demo row gives up its id, as does a row of an undone import: the next vehicle or character to ask for it
 * starts afresh under it.
 */
export function holdsItsId({ demo, removedAt, removedIn, undoneIn }: IdHolder): boolean {
  return !(removedAt && (demo || undoneIn === removedIn));
}

/** The same in SQL. */
export const HOLDS_ITS_ID = sql`("removedAt" IS NULL OR NOT demo AND "undoneIn" IS DISTINCT FROM "removedIn")`;

/** The values that restore a row. Once the demo has gone, what comes back of it is the community's own. */
export async function restoration(tx: Tx): Promise<{ removedAt: null; removedIn: null; demo?: false }> {
  const latest = await tx.auditEntry.findFirst({
    where: { action: { in: ["demo.add", "demo.remove"] satisfies AuditAction[] } },
    orderBy: { number: "desc" },
    select: { action: true },
  });
  return { removedAt: null, removedIn: null, ...(latest?.action === "demo.remove" && { demo: false }) };
}
