import type * as z from "zod";
import type { SheetReport } from "@/lib/api/contract/sheets";
import { BadCell } from "@/lib/formats/csv/cells";
import type { ColumnName } from "@/lib/formats/csv/columns";
import type { SheetKind } from "@/lib/formats/csv/limits";
import type { DateHabits } from "@/lib/formats/csv/read-end";
import type { Cells, Sheet } from "@/lib/formats/csv/read-sheet";
import type { Effect } from "@/lib/server/fleet/previews/effect";
import type { Change } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { Directory, Found } from "./directory";

/** A row as understood. */
export type Meaning = SheetReport["rows"][number];

export interface PlannedRow<Item> {
  /** Rows with one key are about the same thing. */
  key: string;
  meaning: Meaning;
  action: "create" | "change" | "skip";
  note: string;
  item: Item;
  /** For a change, the row as it would have been written before. */
  before?: Meaning;
  /** Said once for all rows that have it, where it cannot be missed. */
  warning?: string;
}

/** A row's cells as read, of which at least one is bad. */
export interface BadRow<Kind extends SheetKind> {
  bad: Partial<Record<ColumnName<Kind>, unknown>>;
}

export interface Importer<Kind extends SheetKind, Item> {
  /** Reads what the database has of these rows, and returns how to plan each. */
  prepare(
    tx: Tx,
    rows: Cells<Kind>[],
    options: DateHabits & Pick<Sheet<Kind>, "knownBy"> & { now: Date },
  ): Promise<(cells: Cells<Kind>, index: number) => PlannedRow<Item> | BadRow<Kind>>;
  /** The access that these items end, and what they start on the same vehicles: enough to tell who loses what. */
  effect?(tx: Tx, now: Date, items: Item[]): Promise<Effect>;
  /** Runs once before the batches. */
  makeRoom?(change: Change, items: Item[]): Promise<void>;
  apply(change: Change, items: Item[]): Promise<void>;
  /** Those that it fills. */
  tables: string[];
}

export function allGood<Read extends object>(
  read: Read,
): read is Read & { [Name in keyof Read]: Exclude<Read[Name], BadCell> } {
  return !Object.values(read).some((value) => value instanceof BadCell);
}

/** A column that the sheet lacks leaves things as they are; an empty cell means none. */
export function optional<Old>(
  cell: string | undefined,
  old: Old | null | undefined,
  find: Directory,
): Found | Old | null | BadCell {
  return cell === undefined ? (old ?? null) : cell ? find(cell) : null;
}

/** Holds a cell to the rule that the API has for the same field. */
export function checked<Value>(schema: z.ZodType<Value>, text: string | undefined): Value | BadCell {
  const { data, error } = schema.safeParse(text ?? "");
  return error ? new BadCell(error.issues[0]!.message) : data;
}

const wordsOf = (name: string): string =>
  name === "steamId" ? "Steam ID" : name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** What to do about a row that the database may have already. */
export function compare(
  meaning: Meaning,
  before: Meaning | undefined,
): Pick<PlannedRow<never>, "meaning" | "action" | "note" | "before"> {
  if (!before) return { meaning, action: "create", note: "" };
  const changes = Object.keys(meaning)
    .filter((name) => meaning[name] !== before[name])
    .map((name) => `${wordsOf(name)} from ${before[name] || "none"} to ${meaning[name] || "none"}`);
  if (changes.length === 0) return { meaning, action: "skip", note: "It is so already." };
  return { meaning, before, action: "change", note: `Changes ${changes.join(", and ")}.` };
}
