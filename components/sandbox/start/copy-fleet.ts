import { plateOf } from "@/components/ui/links";
import type { Level } from "@/lib/access/levels";
import { api } from "@/lib/api/client";
import type { AccessSource, Holder } from "@/lib/api/contract/access";
import type { FleetCharacter, FleetParty } from "@/lib/sandbox/builders/from-fleet";
import type { FleetVehicle } from "@/lib/sandbox/builders/placement";

/** A vehicle brings this many of its owners, and of the others who may use it. Anyone else can be asked for by name. */
const COMPANIONS = 3;

export interface FleetCopy {
  party: FleetParty;
  /** What had to be assumed or left out. */
  notes: string[];
}

/** Reads vehicles and characters as they are now. These are the sandbox's only calls about the fleet. */
export async function copyFleet(vehicleIds: string[], characterIds: string[]): Promise<FleetCopy> {
  const copies = await Promise.all([...new Set(vehicleIds)].map(copyVehicle));
  const everyone = new Set([...characterIds, ...copies.flatMap(({ people }) => people)]);
  return {
    party: {
      vehicles: copies.map(({ vehicle }) => vehicle),
      characters: await Promise.all([...everyone].map(copyCharacter)),
    },
    notes: copies.flatMap(({ notes }) => notes),
  };
}

async function copyVehicle(id: string): Promise<{ vehicle: FleetVehicle; people: string[]; notes: string[] }> {
  const detail = await api.vehicles.get({ id });
  const impound = detail.impound && { reason: detail.impound.reason };
  // The grants of an impounded vehicle come too, for when it is released.
  const holders = await everyPage((cursor) => api.access.ofVehicle({ id, suspended: !!impound, cursor, limit: 500 }));
  const { offsets, appearance } = detail;
  const name = plateOf(detail);
  const owner = detail.owner?.id ?? null;
  const owners = holders.filter(({ sources }) => owns(sources)).map(({ character }) => character.id);
  const ownerGroup = detail.ownerGroup && { name: detail.ownerGroup.name, members: owners };
  const others = holders.filter(({ sources }) => !owns(sources));
  const grants = Object.fromEntries(others.map(({ character, level }) => [character.id, level]));
  const notes = [
    ...(appearance ? [] : [`${name} has no published layout, so an ordinary car stands in for it.`]),
    ...(impound ? [`${name} is impounded, and admits nobody. Release it under World.`] : []),
    ...(ownerGroup && owners.length > COMPANIONS
      ? [`${COMPANIONS} of the ${owners.length} members of ${ownerGroup.name} are here. Bring in others with Add.`]
      : []),
    ...(others.length > COMPANIONS
      ? [`${COMPANIONS} of the ${others.length} characters with a grant on ${name} are here. Bring in others with Add.`]
      : []),
  ];
  const people = [...owners.slice(0, COMPANIONS), ...companionsAmong(others)];
  return { vehicle: { id, name, offsets, appearance, owner, ownerGroup, grants, impound }, people, notes };
}

function owns(sources: AccessSource[]): boolean {
  return sources.some(({ type }) => type === "owner" || type === "owning-group");
}

/** One of each level first, so that every refusal can be tried. */
function companionsAmong(holders: Holder[]): string[] {
  const firsts = holders.filter((holder) => holder === holders.find(({ level }) => level === holder.level));
  return [...new Set([...firsts, ...holders])].slice(0, COMPANIONS).map(({ character }) => character.id);
}

async function copyCharacter(id: string): Promise<FleetCharacter> {
  const [{ name }, ...holdings] = await Promise.all([
    api.characters.get({ id }),
    ...[false, true].map((suspended) =>
      everyPage((cursor) => api.access.ofCharacter({ id, suspended, cursor, limit: 500 })),
    ),
  ]);
  const standing = (level: Level, sources: AccessSource[]): Level | "owner" => (owns(sources) ? "owner" : level);
  const access = Object.fromEntries(
    holdings.flat().map(({ vehicle, level, sources }) => [vehicle.id, standing(level, sources)]),
  );
  return { id, name, access };
}

async function everyPage<Item>(
  read: (cursor?: string) => Promise<{ items: Item[]; nextCursor: string | null }>,
  cursor?: string,
): Promise<Item[]> {
  const { items, nextCursor } = await read(cursor);
  return nextCursor === null ? items : [...items, ...(await everyPage(read, nextCursor))];
}
