import type { Outputs } from "@/lib/api/contract";
import { fold } from "@/lib/formats/fold";
import type { Desk } from "./desk";
import { reportingHosts } from "./registered-hosts";
import { characterIn, isOccupied, presenceOf, vehicleSeatsOf } from "./views";

const SHOWN = 30;

/** A plate finds whoever is in the vehicle, or else the vehicle. */
export async function searchHosts(desk: Desk, search: string): Promise<Outputs["desk"]["search"]> {
  const words = fold(search).split(" ").filter(Boolean);
  const matches = (...fields: (string | null | undefined)[]): boolean => {
    const text = fold(fields.join(" "));
    return words.every((word) => text.includes(word));
  };

  const { fleet } = desk;
  const hosts = await reportingHosts(desk);
  await Promise.all(hosts.map(({ live }) => fleet.load([...live.occupants.values()], live.report.vehicles)));
  const vehicleFields = (id: string): string[] => [id, fleet.vehicle(id).name];

  const characters = hosts.flatMap(({ host, live }) =>
    [...live.occupants.values()]
      .filter(({ character: { id, name, pawn }, seats }) => {
        const vehicles = [pawn?.parent ?? [], seats.map(({ vehicle }) => vehicle)].flat();
        const own = [id, name, characterIn(live, fleet, id).name, fleet.characters.get(id)?.steamId];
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
  return { characters: characters.slice(0, SHOWN), emptyVehicles: emptyVehicles.slice(0, SHOWN) };
}
