import { REPORT_LIMITS } from "./limits";
import { reportedIdSchema } from "./report-schema";
import { reread, Unread, type Tolerated } from "./tolerant";

const MAX_NOTES = 10;

type ListName = "vehicles" | "characters" | "acknowledgements" | "calls";

/** Reads a report's parts, and keeps a note of each that it could not take as sent. */
export class ReportReader {
  readonly fatal: [field: string, message: string][] = [];
  private readonly written: string[] = [];

  note(text: string): void {
    this.written.push(text);
  }

  notes(): string[] {
    const more = this.written.length - MAX_NOTES;
    return more > 0 ? [...this.written.slice(0, MAX_NOTES), `And ${more} more.`] : this.written;
  }

  fact<Value>(name: string, fact: Tolerated<Value>): Value | undefined {
    if (!(fact instanceof Unread)) return fact;
    this.note(`${name} was left out: ${reread(fact).problems[0]!.message}`);
    return undefined;
  }

  /** The entries that can be read, and the ids of the others. */
  list<Value>(name: ListName, entries: Tolerated<Value>[]): [Value[], Set<string>] {
    const values: Value[] = [];
    const lost = new Set<string>();
    for (const [index, entry] of entries.entries()) {
      if (!(entry instanceof Unread)) {
        values.push(entry);
        continue;
      }
      const { value, problems } = reread(entry);
      const id = reportedIdSchema.safeParse((entry.sent as { id?: unknown } | null)?.id).data;
      if (value) values.push(value);
      else if (id) lost.add(id);
      for (const { path, message } of problems) {
        const field = [name, index, ...path].join(".");
        const sentence = message.replace(/\.?$/, ".");
        this.note(`${field}${id ? ` of “${id}”` : ""}: ${sentence} The ${value ? "field" : "entry"} was left out.`);
        if (!value && this.fatal.length < MAX_NOTES) this.fatal.push([field, sentence]);
      }
    }
    return [values, lost];
  }

  /** For what the host sends again until it is answered. */
  first<Value>(name: ListName, entries: Tolerated<Value>[]): Value[] {
    const limit = REPORT_LIMITS[name];
    if (entries.length > limit) this.note(`Only the first ${limit} of ${entries.length} ${name} were taken.`);
    return this.list(name, entries.slice(0, limit))[0];
  }

  /** One entry for each id, and no more than the limit. The second list has those that gave way. */
  choose<Value extends { id: string }>(
    name: ListName,
    values: Value[],
    worth: (value: Value) => number,
  ): [kept: Value[], spare: Value[]] {
    const limit = REPORT_LIMITS[name];
    const ids = new Set(values.map(({ id }) => id));
    if (ids.size === values.length && values.length <= limit) return [values, []];

    const best = new Map<string, Value>();
    for (const value of values.toSorted((a, b) => worth(b) - worth(a))) {
      if (best.has(value.id)) this.note(`“${value.id}” is listed twice under ${name}. One entry was left out.`);
      else best.set(value.id, value);
    }
    if (best.size > limit) this.note(`Only ${limit} of ${best.size} ${name} were taken, those in play first.`);
    const kept = new Set([...best.values()].slice(0, limit));
    return [[...kept], values.filter((value) => !kept.has(value))];
  }
}
