import { same } from "@/lib/protocol/delta";
import type { Report, ReportedCharacter, ReportedVehicle } from "@/lib/protocol/report";
import type { Vec3 } from "@/lib/space/vector";

/** While the database is busy, the reports that recordings still need wait this long. */
export const HISTORY_KEPT_AT_MOST_MS = 3 * 60_000;

/** A report that follows sooner than this, and shows nothing but movement, is not kept. */
const MIN_GAP_MS = 400;

/**
 * A report in 40 bytes for each vehicle and 20 for each character. Most of what changes is movement, which `numbers` holds.
 * The lists hold the other facts, as objects that snapshots share until one of those changes: their positions are old.
 */
export class Snapshot {
  private readonly numbers: Float32Array;

  constructor(
    readonly at: number,
    readonly bootId: string,
    readonly facts: Report,
    moved: Report,
  ) {
    const numbers = (this.numbers = new Float32Array(6 * moved.vehicles.length + 3 * moved.characters.length));
    moved.vehicles.forEach(({ position, angles }, index) => {
      numbers.set(position, 6 * index);
      numbers.set(angles, 6 * index + 3);
    });
    moved.characters.forEach(({ pawn }, index) => pawn && numbers.set(pawn.position, this.startOfPawn(index)));
  }

  vehiclePosition(index: number): Vec3 {
    return this.vectorAt(6 * index);
  }

  pawnPosition(index: number): Vec3 {
    return this.vectorAt(this.startOfPawn(index));
  }

  /** Cutting a recording asks these of everything in every snapshot, so they make no vector. */
  distanceToVehicle(index: number, from: Vec3): number {
    return this.distanceAt(6 * index, from);
  }

  distanceToPawn(index: number, from: Vec3): number {
    return this.distanceAt(this.startOfPawn(index), from);
  }

  vehicle(index: number): ReportedVehicle {
    const position = this.vehiclePosition(index);
    return { ...this.facts.vehicles[index]!, position, angles: this.vectorAt(6 * index + 3) };
  }

  character(index: number): ReportedCharacter {
    const character = this.facts.characters[index]!;
    return { ...character, pawn: character.pawn && { ...character.pawn, position: this.pawnPosition(index) } };
  }

  private startOfPawn(index: number): number {
    return 6 * this.facts.vehicles.length + 3 * index;
  }

  private distanceAt(start: number, from: Vec3): number {
    const x = this.numbers[start]! - from[0];
    const y = this.numbers[start + 1]! - from[1];
    const z = this.numbers[start + 2]! - from[2];
    return Math.sqrt(x * x + y * y + z * z);
  }

  private vectorAt(start: number): Vec3 {
    return [tenths(this.numbers[start]!), tenths(this.numbers[start + 1]!), tenths(this.numbers[start + 2]!)];
  }
}

function tenths(value: number): number {
  return Math.round(value * 10) / 10 + 0;
}

/** The latest reports of one host, oldest first. */
export class ReportHistory {
  private snapshots: Snapshot[] = [];

  add(at: number, bootId: string, report: Report): void {
    const last = this.snapshots.at(-1);
    const vehicles = reusing(last?.facts.vehicles ?? [], report.vehicles, isSameVehicle);
    const characters = reusing(last?.facts.characters ?? [], report.characters, isSameCharacter);
    const isOnlyMovement = vehicles === last?.facts.vehicles && characters === last.facts.characters;
    if (isOnlyMovement && last.bootId === bootId && at - last.at < MIN_GAP_MS) return;
    const { time, settings } = report;
    this.snapshots.push(new Snapshot(at, bootId, { time, settings, vehicles, characters }, report));
    this.forgetBefore(at - HISTORY_KEPT_AT_MOST_MS);
  }

  forgetBefore(time: number): void {
    while (this.snapshots[0] && this.snapshots[0].at < time) this.snapshots.shift();
  }

  between(from: number, to: number, bootId: string): Snapshot[] {
    return this.snapshots.filter((snapshot) => snapshot.at >= from && snapshot.at <= to && snapshot.bootId === bootId);
  }
}

/** The new list, with the old object for each item that has only moved. If that is all of them, the old list. */
function reusing<Item extends { id: string }>(
  old: Item[],
  items: Item[],
  isSame: (a: Item, b: Item) => boolean,
): Item[] {
  let byId: Map<string, Item> | undefined;
  const reused = items.map((item, index) => {
    const before =
      old[index]?.id === item.id ? old[index] : (byId ??= new Map(old.map((it) => [it.id, it]))).get(item.id);
    return before && isSame(before, item) ? before : item;
  });
  return reused.length === old.length && reused.every((item, index) => item === old[index]) ? old : reused;
}

function isSameVehicle(a: ReportedVehicle, b: ReportedVehicle): boolean {
  return isSameBut(a, b, "position", "angles");
}

function isSameCharacter(a: ReportedCharacter, b: ReportedCharacter): boolean {
  return isSameBut(a, b, "pawn") && (a.pawn && b.pawn ? isSameBut(a.pawn, b.pawn, "position") : a.pawn === b.pawn);
}

function isSameBut<Item extends object>(a: Item, b: Item, ignored: keyof Item, alsoIgnored?: keyof Item): boolean {
  for (const key in b) if (key !== ignored && key !== alsoIgnored && !same(a[key], b[key])) return false;
  for (const key in a) if (a[key] !== undefined && b[key] === undefined) return false;
  return true;
}
