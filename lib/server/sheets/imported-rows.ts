// Characters and vehicles are changed in place, so an import keeps what each of them was, for its undo.
import { OFFSET_NAMES } from "@/lib/vehicle/offsets";
import type { Change } from "@/lib/server/core/changes/write";
import { computed, select, type Expression } from "@/lib/server/core/database/select";
import { join, raw, sql, texts, type Sql } from "@/lib/server/core/database/sql";

export const RECORDED = {
  characters: { table: "Character", fields: ["name", "steamId"] },
  vehicles: { table: "Vehicle", fields: ["plate", "modelId", "reportedModel", ...OFFSET_NAMES] },
} as const;
export type RecordedKind = keyof typeof RECORDED;

export type Fields = Record<string, unknown>;

export const tableOf = (kind: RecordedKind): Sql => raw(`"${RECORDED[kind].table}"`);

/** The fields of the row `t` as JSON, or null if it is absent or removed. */
export function fieldsOf(kind: RecordedKind): Expression<Fields | null> {
  const pairs = RECORDED[kind].fields.map((field) => raw(`'${field}', t."${field}"`));
  return computed(
    sql`CASE WHEN t.id IS NOT NULL AND t."removedAt" IS NULL THEN jsonb_build_object(${join(pairs)}) END`,
  );
}

/** Records these rows as they are before and after the work. */
export async function recordingRows(
  { tx, number }: Change,
  kind: RecordedKind,
  ids: string[],
  work: () => Promise<void>,
): Promise<void> {
  const rows = sql`unnest(${texts(ids)}) asked (id) LEFT JOIN ${tableOf(kind)} t USING (id)`;
  const [before] = await select(
    tx,
    { json: computed<string>(sql`json_object_agg(asked.id, ${fieldsOf(kind)})::text`) },
    sql`FROM ${rows}`,
  );
  await work();
  await tx.$executeRaw`
    INSERT INTO "ImportedRow" (change, kind, id, before, after)
    SELECT ${number}, ${kind}, old.key, nullif(old.value, 'null'), ${fieldsOf(kind)}
    FROM jsonb_each(${before!.json}::text::jsonb) old LEFT JOIN ${tableOf(kind)} t ON t.id = old.key`;
}
