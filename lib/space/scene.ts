import { extentsMeet, type Extent } from "./extent";
import type { Collider } from "./solid";

const CELL_SIZE = 256;
/** Past this many cells, looking at everything is cheaper than visiting them. */
const MAX_CELLS = 64;

/** What stands on the ground plane, in a grid, so that a query costs the same however large the world is. */
export class Scene {
  private readonly cells = new Map<number, Collider[]>();
  private readonly oversized: Collider[] = [];

  constructor(colliders: Iterable<Collider> = []) {
    for (const collider of colliders) this.add(collider);
  }

  add(collider: Collider): void {
    const keys = cellKeys(collider.bounds);
    if (!keys) this.oversized.push(collider);
    for (const key of keys ?? []) {
      const members = this.cells.get(key);
      if (members) members.push(collider);
      else this.cells.set(key, [collider]);
    }
  }

  remove(collider: Collider): void {
    const keys = cellKeys(collider.bounds);
    if (!keys) this.oversized.splice(this.oversized.indexOf(collider), 1);
    for (const key of keys ?? []) {
      const members = this.cells.get(key)!;
      if (members.length === 1) this.cells.delete(key);
      else members.splice(members.indexOf(collider), 1);
    }
  }

  replace(old: Collider, next: Collider): void {
    const keys = inSameCells(old.bounds, next.bounds) && cellKeys(old.bounds);
    if (!keys) {
      this.remove(old);
      this.add(next);
      return;
    }
    for (const key of keys) {
      const members = this.cells.get(key)!;
      members[members.indexOf(old)] = next;
    }
  }

  /** Whatever may touch the region. The order depends on the scene's history, so no verdict may depend on it. */
  near(region: Extent): Collider[] {
    const keys = cellKeys(region);
    if (!keys) {
      const everything = new Set([this.oversized, ...this.cells.values()].flat());
      return [...everything].filter((collider) => extentsMeet(collider.bounds, region));
    }
    const found: Collider[] = [];
    for (const collider of this.oversized) if (extentsMeet(collider.bounds, region)) found.push(collider);
    for (const key of keys) {
      const members = this.cells.get(key);
      if (!members) continue;
      for (const collider of members) {
        if (extentsMeet(collider.bounds, region) && firstSharedCell(collider.bounds, region) === key)
          found.push(collider);
      }
    }
    return found;
  }
}

/** Two regions can share several cells. Answering only in this one lists each collider once. */
function firstSharedCell(a: Extent, b: Extent): number {
  return keyOf(cellOf(Math.max(a.minX, b.minX)), cellOf(Math.max(a.minY, b.minY)));
}

function keyOf(x: number, y: number): number {
  return ((x & 0x7fff) << 15) | (y & 0x7fff);
}

function cellOf(coordinate: number): number {
  return Math.floor(coordinate / CELL_SIZE);
}

function inSameCells(a: Extent, b: Extent): boolean {
  return (
    cellOf(a.minX) === cellOf(b.minX) &&
    cellOf(a.maxX) === cellOf(b.maxX) &&
    cellOf(a.minY) === cellOf(b.minY) &&
    cellOf(a.maxY) === cellOf(b.maxY)
  );
}

function cellKeys(region: Extent): number[] | null {
  const west = cellOf(region.minX);
  const east = cellOf(region.maxX);
  const south = cellOf(region.minY);
  const north = cellOf(region.maxY);
  if ((east - west + 1) * (north - south + 1) > MAX_CELLS) return null;
  const keys: number[] = [];
  for (let x = west; x <= east; x++) {
    for (let y = south; y <= north; y++) keys.push(keyOf(x, y));
  }
  return keys;
}
