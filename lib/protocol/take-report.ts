// What Motorpool takes of a posted report, and what it tells the host of the rest.
import { isImpossible } from "./posted-vector";
import type { ReportedCharacter, ReportedVehicle } from "./report";
import { ReportReader } from "./report-reader";
import type { HostReport, PostedReport } from "./report-schema";

/** `refused` has a message for each field, when nothing in the report could be read. */
export type TakenReport = { report: HostReport; notes: string[] } | { refused: Record<string, string> };

export function takeReport(posted: PostedReport): TakenReport {
  const reader = new ReportReader();
  const [allVehicles, lostVehicles] = reader.list("vehicles", posted.vehicles);
  const [allCharacters, lostCharacters] = reader.list("characters", posted.characters);
  if (allVehicles.length + allCharacters.length === 0 && lostVehicles.size + lostCharacters.size > 0)
    return { refused: Object.fromEntries(reader.fatal) };

  const [characters, spareCharacters] = reader.choose("characters", allCharacters, characterWorth);
  const parents = new Set(characters.map(({ pawn }) => pawn?.parent));
  const vehicleWorth = ({ id, driver, passenger }: ReportedVehicle): number =>
    (driver ?? passenger) !== null ? 2 : Number(parents.has(id));
  const [vehicles, spareVehicles] = reader.choose("vehicles", allVehicles, vehicleWorth);

  // Half of a pair would be a false finding: a seat without its holder is a ghost, a rider without a seat is stuck.
  const unseen = new Set([
    ...lostCharacters,
    ...spareCharacters.filter(({ connected }) => connected).map(({ id }) => id),
  ]);
  for (const { id, pawn } of characters) {
    const parent = pawn?.parent;
    const seatWasLeftOut = parent && (lostVehicles.has(parent) || seats(spareVehicles, id, parent));
    if (seatWasLeftOut && !seats(vehicles, id, parent)) {
      unseen.add(id);
      reader.note(`The character “${id}” was left out with the vehicle “${parent}” that they are in.`);
    } else unseen.delete(id);
  }

  const report: HostReport = {
    ...posted,
    time: reader.fact("time", posted.time),
    settings: reader.fact("settings", posted.settings),
    acknowledgements: reader.first("acknowledgements", posted.acknowledgements),
    calls: reader.first("calls", posted.calls),
    vehicles: vehicles.map((vehicle) => markVehicle(unseen.size > 0 ? withoutHolders(vehicle, unseen) : vehicle)),
    characters: characters.filter(({ id }) => !unseen.has(id)).map(markPawn),
  };
  return { report, notes: reader.notes() };
}

function characterWorth({ connected, pawn }: ReportedCharacter): number {
  return (connected ? 2 : 0) + (pawn ? 1 : 0);
}

function seats(vehicles: ReportedVehicle[], who: string, vehicleId: string): boolean {
  return vehicles.some(({ id, driver, passenger }) => id === vehicleId && (driver === who || passenger === who));
}

function withoutHolders(vehicle: ReportedVehicle, ids: Set<string>): ReportedVehicle {
  const seen = (holder: string | null): string | null => (holder !== null && ids.has(holder) ? null : holder);
  return { ...vehicle, driver: seen(vehicle.driver), passenger: seen(vehicle.passenger) };
}

function markVehicle(vehicle: ReportedVehicle): ReportedVehicle {
  return isImpossible(vehicle.position) || isImpossible(vehicle.angles) ? { ...vehicle, impossible: true } : vehicle;
}

function markPawn(character: ReportedCharacter): ReportedCharacter {
  const { pawn } = character;
  return pawn && isImpossible(pawn.position) ? { ...character, pawn: { ...pawn, impossible: true } } : character;
}
