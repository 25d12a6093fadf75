import type { Report, ReportedCharacter, ReportedVehicle } from "./report";

interface Identified {
  id: string;
}

export interface ListDelta<Item extends Identified> {
  /** New items, and items that lost an optional fact. */
  put: Item[];
  /** The fields that changed. */
  patch: (Partial<Item> & Identified)[];
  drop: string[];
}

export interface ReportDelta extends Pick<Report, "time" | "settings"> {
  vehicles: ListDelta<ReportedVehicle>;
  characters: ListDelta<ReportedCharacter>;
}

/** Equality of JSON values. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, at) => same(item, b[at]));
  const left = a as Record<string, unknown>;
  const right = b as Record<string, unknown>;
  for (const key in left) if (!same(left[key], right[key])) return false;
  for (const key in right) if (left[key] === undefined && right[key] !== undefined) return false;
  return true;
}

/** With the id, unless nothing changed. */
function changedFields<Item extends Identified>(before: Item, after: Item): (Partial<Item> & Identified) | undefined {
  let changed: (Partial<Item> & Identified) | undefined;
  for (const key in after) {
    if (same(before[key], after[key])) continue;
    changed ??= { id: after.id } as Partial<Item> & Identified;
    (changed as Partial<Item>)[key] = after[key];
  }
  return changed;
}

function losesField<Item extends Identified>(before: Item, after: Item): boolean {
  for (const key in before) if (before[key] !== undefined && after[key] === undefined) return true;
  return false;
}

function byId<Item extends Identified>(items: Item[]): Map<string, Item> {
  const map = new Map<string, Item>();
  for (const item of items) map.set(item.id, item);
  return map;
}

export function diffList<Item extends Identified>(before: Item[], after: Item[]): ListDelta<Item> {
  const unmatched = byId(before);
  const put: Item[] = [];
  const patch: ListDelta<Item>["patch"] = [];
  for (const item of after) {
    const old = unmatched.get(item.id);
    unmatched.delete(item.id);
    if (!old || losesField(old, item)) {
      put.push(item);
      continue;
    }
    const changed = changedFields(old, item);
    if (changed) patch.push(changed);
  }
  return { put, patch, drop: [...unmatched.keys()] };
}

export function applyList<Item extends Identified>(before: Item[], { put, patch, drop }: ListDelta<Item>): Item[] {
  // The same array, so that what is drawn from it can be left alone.
  if (put.length + patch.length + drop.length === 0) return before;
  const items = byId(before);
  for (const id of drop) items.delete(id);
  for (const item of put) items.set(item.id, item);
  for (const fields of patch) {
    const item = items.get(fields.id);
    if (item) items.set(item.id, { ...item, ...fields });
  }
  return [...items.values()];
}

/** What turns one report into the next. The order of a report's lists means nothing, and is not kept. */
export function diffReports(before: Report, after: Report): ReportDelta {
  return {
    time: after.time,
    settings: after.settings,
    vehicles: diffList(before.vehicles, after.vehicles),
    characters: diffList(before.characters, after.characters),
  };
}

export function applyDelta(before: Report, delta: ReportDelta): Report {
  return {
    ...delta,
    vehicles: applyList(before.vehicles, delta.vehicles),
    characters: applyList(before.characters, delta.characters),
  };
}
