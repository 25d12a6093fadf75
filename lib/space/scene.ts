import { boundsOf } from "./bounds";
import { extentAround, type Extent } from "./extent";
import type { Collider } from "./solid";
import { ZERO } from "./vector";

const CELL_SIZE = 512;
/** Past this many cells, looking at everything is cheaper than visiting them. */
const MAX_CELLS = 64;
const NOTHING: readonly Collider[] = [];
/** Holds the bounds of one collider for the length of one call. */
const SCRATCH = extentAround(ZERO, 0, 0, 0);

/**
 * What stands on the ground plane, in a grid, so that a query costs the same however large the world is.
 * Everything that moves asks and is replaced on every tick, so neither allocates in the usual case: each collider has
 * a numbered slot, cells list slots, and all the bounds lie together in one array.
 */
export class Scene {
  private slots: (Collider | null)[] = [];
  private freeSlots: number[] = [];
  /** Six numbers for each slot: the least x, y and z, then the greatest. */
  private bounds: number[] = [];
  private readonly cells = new Map<number, number[]>();
  private oversized: number[] = [];

  constructor(colliders: Iterable<Collider> = []) {
    for (const collider of colliders) this.add(collider);
  }

  /** The copy shares the colliders, each in the slot that it has here. */
  copy(): Scene {
    const copy = new Scene();
    copy.slots = this.slots.slice();
    copy.freeSlots = this.freeSlots.slice();
    copy.bounds = this.bounds.slice();
    copy.oversized = this.oversized.slice();
    for (const [key, members] of this.cells) copy.cells.set(key, members.slice());
    return copy;
  }

  add(collider: Collider): void {
    const slot = this.freeSlots.pop() ?? this.slots.length;
    const bounds = boundsOf(collider, SCRATCH);
    this.fill(slot, collider, bounds);
    const keys = cellKeys(bounds);
    if (!keys) return void this.oversized.push(slot);
    for (const key of keys) {
      const members = this.cells.get(key);
      if (members) members.push(slot);
      else this.cells.set(key, [slot]);
    }
  }

  remove(collider: Collider): void {
    const slot = this.slotOf(collider);
    this.slots[slot] = null;
    this.freeSlots.push(slot);
    const keys = cellKeys(boundsOf(collider, SCRATCH));
    if (!keys) return void this.oversized.splice(this.oversized.indexOf(slot), 1);
    for (const key of keys) {
      const members = this.cells.get(key)!;
      if (members.length === 1) this.cells.delete(key);
      else members.splice(members.indexOf(slot), 1);
    }
  }

  replace(old: Collider, next: Collider): void {
    const slot = this.slotOf(old);
    const bounds = boundsOf(next, SCRATCH);
    if (this.isInCellsOf(slot, bounds)) return this.fill(slot, next, bounds);
    this.remove(old);
    this.add(next);
  }

  has(collider: Collider): boolean {
    return this.slots[collider.slot] === collider;
  }

  /** Whatever may touch a collider, which need not be in the scene. */
  around(collider: Collider, except?: Collider): readonly Collider[] {
    return this.near(boundsOf(collider, SCRATCH), except);
  }

  /** Whatever may touch the region. The order depends on the scene's history, so no verdict may depend on it. */
  near(region: Extent, except?: Collider): readonly Collider[] {
    const west = cellOf(region.minX);
    const east = cellOf(region.maxX);
    const south = cellOf(region.minY);
    const north = cellOf(region.maxY);
    if (isTooMany(east - west, north - south)) {
      return this.slots.flatMap((_, slot) => this.gather([slot], region, except, null) ?? NOTHING);
    }
    let found = this.oversized.length > 0 ? this.gather(this.oversized, region, except, null) : null;
    for (let x = west; x <= east; x++) {
      for (let y = south; y <= north; y++) {
        const members = this.cells.get(keyOf(x, y));
        if (members) found = this.gather(members, region, except, found);
      }
    }
    return found ?? NOTHING;
  }

  /** Adds to `found` those of the slots that meet the region and are not in it yet. */
  private gather(
    slots: number[],
    { minX, minY, minZ, maxX, maxY, maxZ }: Extent,
    except: Collider | undefined,
    found: Collider[] | null,
  ): Collider[] | null {
    const { bounds } = this;
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index]!;
      const at = slot * 6;
      // One branch in place of four that the processor cannot predict.
      if (+(bounds[at]! > maxX) | +(bounds[at + 3]! < minX) | +(bounds[at + 1]! > maxY) | +(bounds[at + 4]! < minY))
        continue;
      if (bounds[at + 2]! > maxZ || bounds[at + 5]! < minZ) continue;
      const collider = this.slots[slot];
      if (!collider || collider === except) continue;
      if (!found) found = [collider];
      else if (!found.includes(collider)) found.push(collider);
    }
    return found;
  }

  private slotOf(collider: Collider): number {
    if (!this.has(collider)) throw new Error(`The ${collider.kind} ${collider.id} is not in the scene.`);
    return collider.slot;
  }

  private fill(slot: number, collider: Collider, { minX, minY, minZ, maxX, maxY, maxZ }: Extent): void {
    const { bounds } = this;
    const at = slot * 6;
    this.slots[slot] = collider;
    collider.slot = slot;
    bounds[at] = minX;
    bounds[at + 1] = minY;
    bounds[at + 2] = minZ;
    bounds[at + 3] = maxX;
    bounds[at + 4] = maxY;
    bounds[at + 5] = maxZ;
  }

  private isInCellsOf(slot: number, { minX, minY, maxX, maxY }: Extent): boolean {
    const { bounds } = this;
    const at = slot * 6;
    return (
      cellOf(bounds[at]!) === cellOf(minX) &&
      cellOf(bounds[at + 1]!) === cellOf(minY) &&
      cellOf(bounds[at + 3]!) === cellOf(maxX) &&
      cellOf(bounds[at + 4]!) === cellOf(maxY)
    );
  }
}

function keyOf(x: number, y: number): number {
  return ((x & 0x7fff) << 15) | (y & 0x7fff);
}

function cellOf(coordinate: number): number {
  return Math.floor(coordinate / CELL_SIZE);
}

function isTooMany(cellsEast: number, cellsNorth: number): boolean {
  return (cellsEast + 1) * (cellsNorth + 1) > MAX_CELLS;
}

/** Of the cells that an extent meets, unless they are too many. */
function cellKeys({ minX, minY, maxX, maxY }: Extent): number[] | null {
  if (isTooMany(cellOf(maxX) - cellOf(minX), cellOf(maxY) - cellOf(minY))) return null;
  const keys: number[] = [];
  for (let x = cellOf(minX); x <= cellOf(maxX); x++) {
    for (let y = cellOf(minY); y <= cellOf(maxY); y++) keys.push(keyOf(x, y));
  }
  return keys;
}
