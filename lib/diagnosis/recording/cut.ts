import type { Vec3 } from "@/lib/space/vector";
import { RECORDING_LIMITS, type Frame } from "./recording";
import type { Snapshot } from "./report-history";

/** What stood by at the fault matters more than what was passed on the way there. In inches for each millisecond. */
const TIME_AS_DISTANCE = 0.05;

/** What some snapshots show of one character: their vehicles, what came nearest, and whoever sat in any of it. */
export function cutFrames(snapshots: Snapshot[], who: string, startedAt: number): Frame[] {
  const near = nearest(snapshots, who, startedAt);
  return snapshots.map((snapshot) => {
    const { facts } = snapshot;
    const vehicles = indexesOf(facts.vehicles, ({ id }) => near.vehicles.has(id)).map((at) => snapshot.vehicle(at));
    const wanted = new Set([who, ...vehicles.flatMap(({ driver, passenger }) => [driver, passenger])]);
    const characters = indexesOf(
      facts.characters,
      ({ id, pawn }) => wanted.has(id) || (pawn?.parent ? near.vehicles.has(pawn.parent) : near.bystanders.has(id)),
    ).map((at) => snapshot.character(at));
    return { at: Math.round(snapshot.at - startedAt), report: { ...facts, vehicles, characters } };
  });
}

function nearest(
  snapshots: Snapshot[],
  who: string,
  startedAt: number,
): Record<"vehicles" | "bystanders", Set<string>> {
  const vehicles = new Map<string, number>();
  const bystanders = new Map<string, number>();
  // Of one who has no pawn, where they last were.
  let center: Vec3 | undefined;
  for (const snapshot of snapshots) {
    const { facts } = snapshot;
    const own = facts.characters.findIndex(({ id }) => id === who);
    const pawn = facts.characters[own]?.pawn;
    const held = facts.vehicles.findIndex(({ driver, passenger }) => driver === who || passenger === who);
    if (pawn) center = snapshot.pawnPosition(own);
    else if (held >= 0) center = snapshot.vehiclePosition(held);
    if (!center) continue;

    const earliness = Math.abs(snapshot.at - startedAt) * TIME_AS_DISTANCE;
    const rank = (ranks: Map<string, number>, id: string, away: number): void => {
      if (away <= RECORDING_LIMITS.radius) ranks.set(id, Math.min(ranks.get(id) ?? Infinity, away + earliness));
    };
    facts.vehicles.forEach(({ id, driver, passenger }, index) => {
      const isOwn = id === pawn?.parent || driver === who || passenger === who;
      rank(vehicles, id, isOwn ? -1e6 : snapshot.distanceToVehicle(index, center!));
    });
    facts.characters.forEach(({ id, pawn: other }, index) => {
      if (other && !other.parent && id !== who) rank(bystanders, id, snapshot.distanceToPawn(index, center!));
    });
  }
  return {
    vehicles: lowest(vehicles, RECORDING_LIMITS.vehicles),
    bystanders: lowest(bystanders, RECORDING_LIMITS.bystanders),
  };
}

function lowest(ranks: Map<string, number>, count: number): Set<string> {
  const sorted = [...ranks].sort(([, a], [, b]) => a - b);
  return new Set(sorted.slice(0, count).map(([id]) => id));
}

function indexesOf<Item>(items: Item[], isWanted: (item: Item) => boolean): number[] {
  const indexes: number[] = [];
  items.forEach((item, index) => isWanted(item) && indexes.push(index));
  return indexes;
}
