import { isDeepStrictEqual } from "node:util";
import { ORPCError } from "@orpc/server";
import type { EditConflict } from "@/lib/api/errors";
import type { Tx } from "@/lib/server/core/database/database";
import type { Prisma } from "@/lib/server/core/database/generated/client";

/** The number of the latest change to a field. */
export interface FieldChange {
  field: string;
  change: number;
}

export interface Edit<Field extends string, Current> {
  /** The one that the caller saw. Without it nothing is checked. */
  version: number | undefined;
  row: Record<NoInfer<Field>, unknown> & { version: number };
  /** A field that is undefined is left alone. */
  wanted: Partial<Record<NoInfer<Field>, unknown>>;
  /** Fields that are not written, but without which the edit may make no sense. */
  reliesOn?: NoInfer<Field>[];
  /** The row as the API gives it. */
  read: () => Promise<Current> | Current;
  /** Follows the name of whoever changed a field: "changed the plate to TAXI-12". */
  describe: (current: Current) => Record<Field, string>;
}

/** Refuses an edit that would overwrite what its author has not seen. The table needs the `versioned` trigger. */
export async function checkVersion<Field extends string, Current>(
  tx: Tx,
  tableName: Prisma.ModelName,
  edit: Edit<Field, Current> & { row: { id: string } },
): Promise<void> {
  const { version, row } = edit;
  if (version === undefined || version === row.version) return;
  await checkAgainst(tx, await tx.fieldChange.findMany({ where: { tableName, rowId: row.id } }), edit);
}

/** The same, for a row whose changes are recorded in another way. */
export async function checkAgainst<Field extends string, Current>(
  tx: Tx,
  changes: FieldChange[],
  { version, row, wanted, reliesOn = [], read, describe }: Edit<Field, Current>,
): Promise<void> {
  if (version === undefined) return;
  const refuse = (message: string, data: EditConflict<Current>): never => {
    throw new ORPCError("EDIT_CONFLICT", { status: 409, message: `${message} Nothing was saved.`, data });
  };
  if (version > row.version)
    refuse(`There is no version ${version} of this. A backup may have been restored.`, {
      current: await read(),
      changes: [],
    });

  const isOverwritten = (field: Field): boolean =>
    reliesOn.includes(field) || (wanted[field] !== undefined && !isDeepStrictEqual(wanted[field], row[field]));
  const unseen = changes.filter(({ field, change }) => change > version && isOverwritten(field as Field));
  if (unseen.length === 0) return;

  const entries = await tx.auditEntry.findMany({
    where: { number: { in: unseen.map(({ change }) => change) } },
    select: { number: true, at: true, actorName: true },
    orderBy: { number: "asc" },
  });
  const named = entries.flatMap(({ number, at, actorName }) =>
    unseen
      .filter(({ change }) => change === number)
      .map(({ field }) => ({ field, change: number, by: actorName, at: at.toISOString() })),
  );
  const current = await read();
  const descriptions = describe(current);
  const list = new Intl.ListFormat("en-GB").format(
    named.map(({ by, field }) => `${by} ${descriptions[field as Field]}`),
  );
  refuse(`In the meantime, ${list}.`, { current, changes: named });
}

export function describeName({ name }: { name: string }): { name: string } {
  return { name: `changed the name to ${name}` };
}
