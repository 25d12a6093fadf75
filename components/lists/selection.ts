import { fold } from "@/lib/formats/fold";

/** The ids stand in the address, which has to stay short enough to load. Beyond this, select all that match. */
export const MAX_SELECTED = 200;

export type Filter = Record<string, unknown>;

/** Adds or takes out some ids. Those past the limit stay as they were. */
export function withIds(list: string[], ids: string[], areIn: boolean): string[] {
  if (areIn) return [...new Set([...list, ...ids])].slice(0, MAX_SELECTED);
  const leaving = new Set(ids);
  return list.filter((id) => !leaving.has(id));
}

/** Whether every row that `inner` finds is sure to be one that `outer` finds. */
export function isWithin(inner: Filter, outer: Filter): boolean {
  const { search = "", ...rest } = outer;
  const words = fold(String(search)).split(" ");
  return (
    words.every((word) => fold(String(inner.search ?? "")).includes(word)) &&
    Object.entries(rest).every(([name, value]) => value === undefined || inner[name] === value)
  );
}
