import type { Change } from "@/lib/server/core/changes/write";
import { asText, columnsOf, derived, iso, select } from "@/lib/server/core/database/select";
import { instant, sql } from "@/lib/server/core/database/sql";
import { GRANTEE, vehicleRef } from "@/lib/server/fleet/columns";
import { counted, untilText, vehicleName } from "@/lib/server/fleet/wording";

const NAMED = 3;

/** A sentence about the grants that an earlier change ended and that have reached their own end since, if any have. */
export async function describeRunOut({ tx, at }: Change, earlier: number): Promise<string | undefined> {
  const g = columnsOf("Grant", "g");
  const grants = await select(
    tx,
    {
      vehicle: vehicleRef(g.vehicleId),
      grantee: GRANTEE,
      level: asText(g.level),
      expiresAt: iso(g.expiresAt),
      total: derived<{ total: number }>("g").total,
    },
    sql`
    FROM (
      SELECT *, count(*) OVER ()::int AS total FROM "Grant"
      WHERE "endedIn" = ${earlier} AND "expiresAt" > "endedAt" AND "expiresAt" <= ${instant(at)} ORDER BY id LIMIT ${NAMED}
    ) g`,
  );
  const total = grants[0]?.total;
  if (!total) return undefined;
  const names = grants.map(
    ({ level, grantee, vehicle, expiresAt }) =>
      `${level} for ${grantee.name} on ${vehicleName(vehicle)}, ${untilText(expiresAt)}`,
  );
  if (total > NAMED) names.push(`and ${(total - NAMED).toLocaleString("en")} more`);
  return `${counted(total, "grant")} ${total === 1 ? "has" : "have"} run out since, and cannot come back: ${names.join("; ")}.`;
}

/** What an undo has started again, such as "2 grants and 1 ownership". */
export async function describeReturned({ tx, number }: Change): Promise<string> {
  const where = { startedIn: number };
  const counts = {
    ownership: await tx.ownership.count({ where }),
    grant: await tx.grant.count({ where }),
    membership: await tx.membership.count({ where }),
    impound: await tx.impound.count({ where }),
  };
  const parts = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []));
  return new Intl.ListFormat("en-GB").format(parts);
}
