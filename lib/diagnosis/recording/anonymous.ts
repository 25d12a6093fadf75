import type { Report } from "@/lib/protocol/report";

/** Gives out `player-1`, `player-2` and so on, the same for the same id. */
export function aliases(stem: string): (id: string) => string {
  const given = new Map<string, string>();
  return (id) => {
    if (!given.has(id)) given.set(id, `${stem}-${given.size + 1}`);
    return given.get(id)!;
  };
}

export interface Aliases {
  character(id: string): string;
  vehicle(id: string): string;
}

/** A report in which nobody can be recognised. It names the facts to keep, so that a new one stays private. */
export function anonymous({ time, settings, vehicles, characters }: Report, alias: Aliases): Report {
  return {
    time,
    settings,
    vehicles: vehicles.map(({ id, driver, passenger, position, angles, scale, suspended, offsets, impossible }) => ({
      id: alias.vehicle(id),
      driver: driver && alias.character(driver),
      passenger: passenger && alias.character(passenger),
      ...{ position, angles, scale, suspended, offsets, impossible },
    })),
    characters: characters.map(({ id, pawn, connected, isInVehicle, state, stateSince, exitRefusal, footing }) => ({
      id: alias.character(id),
      pawn: pawn && { ...pawn, parent: pawn.parent && alias.vehicle(pawn.parent) },
      ...{ connected, isInVehicle, state, stateSince, exitRefusal, footing },
    })),
  };
}
