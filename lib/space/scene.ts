import { boundsOf } from "./bounds";
import type { Extent } from "./extent";
import type { Collider } from "./solid";

const CELL_SIZE = 256;
/** Past this many cells, looking at everything is cheaper than visiting them. */
const MAX_CELLS = 256;
/** Cells this far apart may share a key, which only gives a query more to rule out. */
const GRID_WIDTH = 32_768;

interface Entry {
  collider: Collider;
  bounds: Extent;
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
  near(region: Extent, except?: Collider): Collider[] {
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

function meet(a: Extent, b: Extent): boolean {
  return (
    a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY && a.minZ <= b.maxZ && b.minZ <= a.maxZ
  );
}

function cellOf(coordinate: number): number {
  return Math.floor(coordinate / CELL_SIZE);
}

function isOversized({ minX, minY, maxX, maxY }: Extent): boolean {
  return (cellOf(maxX) - cellOf(minX) + 1) * (cellOf(maxY) - cellOf(minY) + 1) > MAX_CELLS;
}

function inSameCells(a: Extent, b: Extent): boolean {
  return (
    cellOf(a.minX) === cellOf(b.minX) &&
    cellOf(a.minY) === cellOf(b.minY) &&
    cellOf(a.maxX) === cellOf(b.maxX) &&
    cellOf(a.maxY) === cellOf(b.maxY)
  );
}

function cellKeys({ minX, minY, maxX, maxY }: Extent): number[] {
  const keys: number[] = [];
  for (let x = cellOf(minX); x <= cellOf(maxX); x++) {
    for (let y = cellOf(minY); y <= cellOf(maxY); y++) keys.push(x * GRID_WIDTH + y);
  }
  return keys;
}
