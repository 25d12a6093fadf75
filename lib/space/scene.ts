import type { Extent } from "./extent";
import type { Collider } from "./solid";

const CELL_SIZE = 512;
/** Past this many cells, looking at everything is cheaper than visiting them. */
const MAX_CELLS = 64;
const NOTHING: readonly Collider[] = [];

/**
 * What stands on the ground plane, in a grid, so that a query costs the same however large the world is.
 * Everything that moves asks and is replaced on every tick, so neither allocates in the usual case: each collider has
 * a numbered slot, cells list slots, and all the bounds lie together in one array.
 */
export class Scene {
  private readonly slots: (Collider | null)[] = [];
  private readonly freeSlots: number[] = [];
  /** Six numbers for each slot: the least x, y and z, then the greatest. */
  private readonly bounds: number[] = [];
  private readonly cells = new Map<number, number[]>();
  private readonly oversized: number[] = [];

  constructor(colliders: Iterable<Collider> = []) {
    for (const collider of colliders) this.add(collider);
  }

  add(collider: Collider): void {
    const slot = this.freeSlots.pop() ?? this.slots.length;
    this.fill(slot, collider);
    if (isOversized(collider.bounds)) return void this.oversized.push(slot);
    for (const key of cellKeys(collider.bounds)) {
      const members = this.cells.get(key);
      if (members) members.push(slot);
      else this.cells.set(key, [slot]);
    }
  }

  remove(collider: Collider): void {
    const slot = this.slotOf(collider);
    this.slots[slot] = null;
    this.freeSlots.push(slot);
    if (isOversized(collider.bounds)) return void this.oversized.splice(this.oversized.indexOf(slot), 1);
    for (const key of cellKeys(collider.bounds)) {
      const members = this.cells.get(key)!;
      if (members.length === 1) this.cells.delete(key);
      else members.splice(members.indexOf(slot), 1);
    }
  }

  replace(old: Collider, next: Collider): void {
    if (inSameCells(old.bounds, next.bounds)) return this.fill(this.slotOf(old), next);
    this.remove(old);
    this.add(next);
  }

  /** Whatever may touch the region. The order depends on the scene's history, so no verdict may depend on it. */
  near(region: Extent, except?: Collider): readonly Collider[] {
    const west = cellOf(region.minX);
    const east = cellOf(region.maxX);
    const south = cellOf(region.minY);
    const north = cellOf(region.maxY);
    if ((east - west + 1) * (north - south + 1) > MAX_CELLS) {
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
      if (bounds[at]! > maxX || bounds[at + 3]! < minX || bounds[at + 1]! > maxY || bounds[at + 4]! < minY) continue;
      if (bounds[at + 2]! > maxZ || bounds[at + 5]! < minZ) continue;
      const collider = this.slots[slot];
      if (!collider || collider === except) continue;
      if (!found) found = [collider];
      else if (!found.includes(collider)) found.push(collider);
    }
    return found;
  }

  private fill(slot: number, collider: Collider): void {
    const { minX, minY, minZ, maxX, maxY, maxZ } = collider.bounds;
    const { bounds } = this;
    const at = slot * 6;
    this.slots[slot] = collider;
    bounds[at] = minX;
    bounds[at + 1] = minY;
    bounds[at + 2] = minZ;
    bounds[at + 3] = maxX;
    bounds[at + 4] = maxY;
    bounds[at + 5] = maxZ;
  }

  private slotOf(collider: Collider): number {
    const { bounds } = collider;
    const members = isOversized(bounds)
      ? this.oversized
      : this.cells.get(keyOf(cellOf(bounds.minX), cellOf(bounds.minY)))!;
    for (const slot of members) if (this.slots[slot] === collider) return slot;
    throw new Error(`The ${collider.kind} ${collider.id} is not in the scene.`);
  }
}

function keyOf(x: number, y: number): number {
  return ((x & 0x7fff) << 15) | (y & 0x7fff);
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
    cellOf(a.maxX) === cellOf(b.maxX) &&
    cellOf(a.minY) === cellOf(b.minY) &&
    cellOf(a.maxY) === cellOf(b.maxY)
  );
}

function cellKeys({ minX, minY, maxX, maxY }: Extent): number[] {
  const keys: number[] = [];
  for (let x = cellOf(minX); x <= cellOf(maxX); x++) {
    for (let y = cellOf(minY); y <= cellOf(maxY); y++) keys.push(keyOf(x, y));
  }
  return keys;
}
