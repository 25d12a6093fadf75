// Reads an upload row by row, so that one bad row costs only itself. Whatever is not taken gets a note.
import * as z from "zod";
import type { Note } from "./requests";

/** Why the fields that the feed sends are not taken back. */
const ELSEWHERE = new Map([
  ["access", "Upload keys to /host/grants."],
  ["grants", "Upload keys to /host/grants."],
  ["groups", "Upload each group to /host/groups/ID."],
  ["impound", "Send it to /host/vehicles/ID/impound."],
  ["offsets", "Seat offsets are published in Motorpool."],
]);

const MAX_NAMED_FIELDS = 10;

/** As JSON, since it may hold anything, a NUL included. */
const quoted = (text: string): string => JSON.stringify(text.slice(0, 60));

/** One note for fields that Motorpool does not read, unless they hold nothing. */
export function noteUnread(id: string, fields: object, notes: Note[]): void {
  const names = Object.entries(fields).flatMap(([name, value]) => (value === null ? [] : name));
  if (names.length === 0) return;
  const listed = names.slice(0, MAX_NAMED_FIELDS).map(quoted).join(", ");
  const more = names.length > MAX_NAMED_FIELDS ? ` and ${names.length - MAX_NAMED_FIELDS} more` : "";
  const advice = new Set(names.flatMap((name) => ELSEWHERE.get(name) ?? []));
  notes.push({
    id,
    message: [`Not taken, because this upload has no such field: ${listed}${more}.`, ...advice].join(" "),
  });
}

const sentence = (message: string): string => (/[.?]$/.test(message) ? message : `${message}.`);

/** A bad field that may be left out is left out. Without a field that it needs, the row is. */
export function readRows<Schema extends z.ZodObject>(
  schema: Schema,
  idField: keyof Schema["shape"] & string,
  given: unknown[] | null,
  notes: Note[],
): z.output<Schema>[] {
  return (given ?? []).flatMap((row, index) => {
    if (typeof row !== "object" || row === null || Array.isArray(row)) {
      notes.push({ id: "", message: `Row ${index + 1} was not taken. It is not an object.` });
      return [];
    }
    const fields = row as Record<string, unknown>;
    const id = (z.safeParse(schema.shape[idField], fields[idField]).data as string | undefined) ?? "";
    const issues = schema.safeParse(fields).error?.issues ?? [];
    const problems = new Map(issues.toReversed().map(({ path, message }) => [String(path[0]), sentence(message)]));
    const parsed = schema.safeParse(Object.fromEntries(Object.entries(fields).filter(([name]) => !problems.has(name))));
    if (!parsed.success) {
      const reasons = [...problems].reverse().map(([name, problem]) => `${name}: ${problem}`);
      notes.push({ id, message: `Row ${index + 1} was not taken. ${reasons.join(" ")}` });
      return [];
    }
    for (const [name, problem] of problems) notes.push({ id, message: `Its ${name} was not taken. ${problem}` });
    const unread = Object.entries(fields).filter(([name]) => !Object.hasOwn(schema.shape, name));
    noteUnread(id, Object.fromEntries(unread), notes);
    return [parsed.data];
  });
}

/** The first row with each id. */
export function withoutRepeats<Row extends { id: string }>(rows: Row[], notes: Note[]): Row[] {
  const first = new Map<string, Row>();
  for (const row of rows) {
    if (first.has(row.id)) notes.push({ id: row.id, message: "It is listed again, and only its first row was taken." });
    else first.set(row.id, row);
  }
  return [...first.values()];
}
