// The columns of each kind of interval, taken from the schema so that a copy of a row cannot drop one.
import { Prisma } from "@/lib/server/core/database/generated/client";
import { join, raw, type Sql } from "@/lib/server/core/database/sql";

const COLUMNS = {
  Ownership: Prisma.OwnershipScalarFieldEnum,
  Grant: Prisma.GrantScalarFieldEnum,
  Membership: Prisma.MembershipScalarFieldEnum,
  Impound: Prisma.ImpoundScalarFieldEnum,
};
export type IntervalTable = keyof typeof COLUMNS;

/** These say when and how one row opened and closed. All others carry over to a row that continues it. */
const OF_ONE_ROW = ["id", "startedAt", "startedIn", "endedAt", "endedIn", "endedBy", "ending"] as const;

export type CarriedValues<Table extends IntervalTable> = Partial<
  Record<Exclude<keyof (typeof COLUMNS)[Table], (typeof OF_ONE_ROW)[number]>, Sql>
>;

function carried(table: IntervalTable): string[] {
  return Object.keys(COLUMNS[table]).filter((column) => !OF_ONE_ROW.some((own) => own === column));
}

export function carriedColumns(table: IntervalTable): Sql {
  return join(carried(table).map((column) => raw(`"${column}"`)));
}

/** The values for `carriedColumns`: those of the row with this alias, except where `changes` has another. */
export function carriedValues<Table extends IntervalTable>(
  table: Table,
  alias: string,
  changes: CarriedValues<Table> = {},
): Sql {
  const changed: Partial<Record<string, Sql>> = changes;
  return join(carried(table).map((column) => changed[column] ?? raw(`${alias}."${column}"`)));
}
