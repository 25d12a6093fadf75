import type { Bounds } from "./box";
import { boundsOf } from "./collider-bounds";
import type { Collider } from "./solid";

const CELL_SIZE = 512;
/** Past this many cells, looking at everything is cheaper than visiting them. */
const MAX_CELLS = 64;
/** Cells this far apart may share a key, which only gives a query more to rule out. */
const GRID_WIDTH = 32_768;

interface Entry {
  collider: Collider;
  bounds: Bounds;
}

/** What stands on the ground plane, in a grid, so that a query costs the same however large the world is. */
export class Scene {
  /** By kind and id. A collider that moves is a new object with the same id. */
  private readonly entries: Record<Collider["kind"], Map<string, Entry>> = {
    pawn: new Map(),
    vehicle: new Map(),
    obstacle: new Map(),
  };
  private readonly oversized: Entry[] = [];
  private readonly cells = new Map<number, Entry[]>();

  constructor(colliders: Iterable<Collider> = []) {
    for (const collider of colliders) this.add(collider);
  }

  /** Colliders never change, so the copy shares them. */
  copy(): Scene {
    return new Scene(this.all().map(({ collider }) => collider));
  }

  add(collider: Collider): void {
    const entry = { collider, bounds: boundsOf(collider) };
    this.entries[collider.kind].set(collider.id, entry);
    if (isOversized(entry.bounds)) return void this.oversized.push(entry);
    for (const key of cellKeys(entry.bounds)) this.cells.set(key, [...(this.cells.get(key) ?? []), entry]);
  }

  remove(collider: Collider): void {
    const entry = this.entryOf(collider);
    this.entries[collider.kind].delete(collider.id);
    if (isOversized(entry.bounds)) return void this.oversized.splice(this.oversized.indexOf(entry), 1);
    for (const key of cellKeys(entry.bounds)) {
      const others = this.cells.get(key)!.filter((other) => other !== entry);
      if (others.length > 0) this.cells.set(key, others);
      else this.cells.delete(key);
    }
  }

  /** `next` has the same id. Most moves stay in the same cells, which then need no change. */
  replace(old: Collider, next: Collider): void {
    const entry = this.entryOf(old);
    const bounds = boundsOf(next);
    if (!inSameCells(entry.bounds, bounds)) {
      this.remove(old);
      return this.add(next);
    }
    entry.collider = next;
    entry.bounds = bounds;
  }

  has(collider: Collider): boolean {
    return this.entries[collider.kind].get(collider.id)?.collider === collider;
  }

  /** Whatever may touch a collider, which need not be in the scene. */
  around(collider: Collider, except?: Collider): Collider[] {
    return this.near(boundsOf(collider), except);
  }

  /** Whatever may touch the region. The order depends on the scene's history, so no result may depend on it. */
  near(region: Bounds, except?: Collider): Collider[] {
    const found: Collider[] = [];
    function search(entries: Entry[]): void {
      for (const { collider, bounds } of entries) {
        if (meet(bounds, region) && collider !== except && !found.includes(collider)) found.push(collider);
      }
    }
    if (isOversized(region)) {
      search(this.all());
    } else {
      search(this.oversized);
      for (const key of cellKeys(region)) search(this.cells.get(key) ?? []);
    }
    return found;
  }

  private all(): Entry[] {
    return Object.values(this.entries).flatMap((byId) => [...byId.values()]);
  }

  private entryOf(collider: Collider): Entry {
    if (!this.has(collider)) throw new Error(`The ${collider.kind} ${collider.id} is not in the scene.`);
    return this.entries[collider.kind].get(collider.id)!;
  }
}

function meet(a: Bounds, b: Bounds): boolean {
  return (
    a.min[0] <= b.max[0] &&
    b.min[0] <= a.max[0] &&
    a.min[1] <= b.max[1] &&
    b.min[1] <= a.max[1] &&
    a.min[2] <= b.max[2] &&
    b.min[2] <= a.max[2]
  );
}

function cellOf(coordinate: number): number {
  return Math.floor(coordinate / CELL_SIZE);
}

function isOversized({ min, max }: Bounds): boolean {
  return (cellOf(max[0]) - cellOf(min[0]) + 1) * (cellOf(max[1]) - cellOf(min[1]) + 1) > MAX_CELLS;
}

function inSameCells(a: Bounds, b: Bounds): boolean {
  return (
    cellOf(a.min[0]) === cellOf(b.min[0]) &&
    cellOf(a.min[1]) === cellOf(b.min[1]) &&
    cellOf(a.max[0]) === cellOf(b.max[0]) &&
    cellOf(a.max[1]) === cellOf(b.max[1])
  );
}

function cellKeys({ min, max }: Bounds): number[] {
  const keys: number[] = [];
  for (let x = cellOf(min[0]); x <= cellOf(max[0]); x++) {
    for (let y = cellOf(min[1]); y <= cellOf(max[1]); y++) keys.push(x * GRID_WIDTH + y);
  }
  return keys;
}
