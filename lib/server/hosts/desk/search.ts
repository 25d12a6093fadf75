import type { Outputs, ParsedInputs } from "@/lib/api/contract";
import { bare, fold } from "@/lib/formats/fold";
import type { Desk } from "./desk";
import { reportingHosts } from "./registered-hosts";
import { searchPastPlayers } from "./past-players";
import { characterIn, identityIn, isOccupied, presenceOf, vehicleSeatsOf } from "./views";

const SHOWN = 30;

/** A plate finds whoever is in the vehicle, or else the vehicle. */
export async function searchHosts(
  desk: Desk,
  { search, hostId }: ParsedInputs["desk"]["search"],
): Promise<Outputs["desk"]["search"]> {
  const words = fold(search).split(" ").filter(Boolean);
  const matches = (...fields: (string | null | undefined)[]): boolean => {
    const text = fold(fields.join(" "));
    const bareText = fields.map((field) => bare(fold(field ?? ""))).join(" ");
    return words.every((word) => text.includes(word) || bareText.includes(bare(word) || word));
  };

  const { fleet } = desk;
  const hosts = (await reportingHosts(desk)).filter(({ host }) => !hostId || host.id === hostId);
  await Promise.all(hosts.map(({ live }) => fleet.load([...live.occupants.values()], live.report.vehicles)));
  const vehicleFields = (id: string): string[] => [id, fleet.vehicle(id).name];

  const characters = hosts.flatMap(({ host, live }) =>
    [...live.occupants.values()]
      .filter(({ character: { id, pawn }, seats }) => {
        const vehicles = [pawn?.parent ?? [], seats.map(({ vehicle }) => vehicle)].flat();
        const { name, steamId } = identityIn(live, id)!;
        const own = [id, name, steamId, characterIn(live, fleet, id).name, fleet.characters.get(id)?.steamId];
        return matches(...own, ...vehicles.flatMap(vehicleFields));
      })
      .map((occupant) => presenceOf(host, live, fleet, occupant)),
  );
  const emptyVehicles = hosts.flatMap(({ host, live }) =>
    live.report.vehicles
      .filter((vehicle) => !isOccupied(vehicle) && matches(...vehicleFields(vehicle.id)))
      .map((vehicle) => ({ host, vehicle: vehicleSeatsOf(live, fleet, vehicle) })),
  );
  characters.sort((a, b) => a.character.name.localeCompare(b.character.name) || a.host.age - b.host.age);
  const present = hosts.flatMap(({ live }) => [...live.occupants.keys()]);
  const past = await searchPastPlayers(desk, { search, hostId, present, limit: SHOWN });
  return {
    characters: characters.slice(0, SHOWN),
    emptyVehicles: emptyVehicles.slice(0, SHOWN),
    past: past.items,
    totals: { characters: characters.length, emptyVehicles: emptyVehicles.length, past: past.total },
  };
}
