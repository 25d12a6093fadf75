// What the rest of the fleet must know of the demo's rows.
import type { AuditAction } from "@/lib/api/audit-actions";
import type { Tx } from "@/lib/server/core/database/database";

/** The values that restore a row. Once the demo has gone, what comes back of it is the community's own. */
export async function restoration(tx: Tx): Promise<{ removedAt: null; removedIn: null; demo?: false }> {
  const latest = await tx.auditEntry.findFirst({
    where: { action: { in: ["demo.add", "demo.remove"] satisfies AuditAction[] } },
    orderBy: { number: "desc" },
    select: { action: true },
  });
  return { removedAt: null, removedIn: null, ...(latest?.action === "demo.remove" && { demo: false }) };
}
