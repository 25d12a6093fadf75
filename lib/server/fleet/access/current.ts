import type { ParsedInputs } from "@/lib/api/contract";
import type { AccessSource, Holder, Holding } from "@/lib/api/contract/access";
import type { Page } from "@/lib/api/contract/base";
import type { Tx } from "@/lib/server/core/database/database";
import type { Grant } from "@/lib/server/core/database/generated/client";
import { readPage } from "@/lib/server/core/database/keyset";
import {
  asText,
  columnsOf,
  derived,
  iso,
  list,
  max,
  notNull,
  object,
  pick,
  subquery,
  type Columns,
} from "@/lib/server/core/database/select";
import { raw, sql, type Sql } from "@/lib/server/core/database/sql";
import { named } from "@/lib/server/fleet/columns";
import { isImpounded } from "@/lib/server/fleet/impounds";
import { GRANT_IN_FORCE } from "@/lib/server/fleet/intervals";
import { requireCharacter, requireVehicle } from "@/lib/server/fleet/lookup";

interface AccessRow extends Pick<Grant, "vehicleId" | "groupId" | "level" | "expiresAt" | "reason"> {
  characterId: string;
  type: AccessSource["type"];
  grantId: number | null;
}

/** The columns of CURRENT_ACCESS under an alias. */
const accessColumns = (alias: string): Columns<AccessRow> => derived(alias);

/** A row for each ownership and grant in force, with groups flattened, whether or not an impound suspends it. */
const RIGHTS = sql`(
  SELECT "vehicleId", "characterId", 'owner' AS type, 'Drive'::"Level" AS level,
         NULL::int AS "grantId", NULL::text AS "groupId", NULL::timestamptz AS "expiresAt", '' AS reason
  FROM "Ownership" WHERE "endedAt" IS NULL AND "characterId" IS NOT NULL
  UNION ALL
  SELECT o."vehicleId", m."characterId", 'owning-group', 'Drive'::"Level", NULL::int, o."groupId", NULL::timestamptz, ''
  FROM "Ownership" o JOIN "Membership" m ON m."groupId" = o."groupId" AND m."endedAt" IS NULL WHERE o."endedAt" IS NULL
  UNION ALL
  SELECT g."vehicleId", g."characterId", 'grant', g.level, g.id, NULL, g."expiresAt", g.reason
  FROM "Grant" g WHERE g."characterId" IS NOT NULL AND ${GRANT_IN_FORCE}
  UNION ALL
  SELECT g."vehicleId", m."characterId", 'group', g.level, g.id, g."groupId", g."expiresAt", g.reason
  FROM "Grant" g JOIN "Membership" m ON m."groupId" = g."groupId" AND m."endedAt" IS NULL WHERE ${GRANT_IN_FORCE}
)`;

const IS_SUSPENDED = isImpounded(sql`rights."vehicleId"`);

/**
 * A row for each way in which a character has access to a vehicle now. It is `decide` for lists, and a property test
 * checks that the two agree.
 */
export const CURRENT_ACCESS = sql`(SELECT * FROM ${RIGHTS} rights WHERE NOT ${IS_SUSPENDED})`;
const SUSPENDED_ACCESS = sql`(SELECT * FROM ${RIGHTS} rights WHERE ${IS_SUSPENDED})`;

/** Orders rows `a` of CURRENT_ACCESS. */
const STRONGEST_FIRST = raw(
  `a."grantId" IS NULL DESC, a.level DESC, a."expiresAt" DESC NULLS FIRST, a.type, a."grantId"`,
);

const a = accessColumns("a");

/** The highest level among the rows `a` that `from` gives, and each of them as a source. */
function levelAndSources(from: Sql): Columns<Pick<Holder, "level" | "sources">> {
  const source = object({
    ...pick(a, "type", "level", "grantId", "reason"),
    group: named("Group", a.groupId),
    expiresAt: iso(a.expiresAt),
  });
  return {
    level: notNull(subquery(asText(max(a.level)), from)),
    sources: list(source, sql`${from} ORDER BY ${STRONGEST_FIRST}`),
  };
}

const rowsWith = (column: Sql, { id, suspended }: { id: string; suspended?: boolean }): Sql =>
  sql`FROM ${suspended ? SUSPENDED_ACCESS : CURRENT_ACCESS} a WHERE ${column} = ${id}`;

/** Everyone who can use a vehicle. */
export async function listHolders(tx: Tx, input: ParsedInputs["access"]["ofVehicle"]): Promise<Page<Holder>> {
  await requireVehicle(tx, input.id, { orRemoved: true });
  const c = columnsOf("Character", "c");
  const rows = rowsWith(a.vehicleId, input);
  return readPage(tx, {
    ...input,
    select: {
      character: object(pick(c, "id", "name")),
      ...levelAndSources(sql`${rows} AND ${a.characterId} = ${c.id}`),
    },
    from: sql`"Character" c`,
    where: sql`${c.id} = ANY(ARRAY(SELECT ${a.characterId} ${rows}))`,
    sort: [
      ["c.search", "text"],
      ["c.id", "text"],
    ],
  });
}

/** Every vehicle that a character can use. */
export async function listHoldings(tx: Tx, input: ParsedInputs["access"]["ofCharacter"]): Promise<Page<Holding>> {
  await requireCharacter(tx, input.id, { orRemoved: true });
  const v = columnsOf("Vehicle", "v");
  const rows = rowsWith(a.characterId, input);
  return readPage(tx, {
    ...input,
    select: { vehicle: object(pick(v, "id", "plate")), ...levelAndSources(sql`${rows} AND ${a.vehicleId} = ${v.id}`) },
    from: sql`"Vehicle" v`,
    where: sql`${v.id} = ANY(ARRAY(SELECT ${a.vehicleId} ${rows}))`,
    sort: [
      ["v.search", "text"],
      ["v.id", "text"],
    ],
  });
}
