import type { Api } from "@/lib/api/contract";

/** A character whose id is their name in lower case. */
export function addCharacter(api: Api, name: string) {
  return api.characters.create({ id: name.toLowerCase().replaceAll(" ", "-"), name });
}

/** A vehicle of a demo model, whose id is its plate in lower case. */
export async function addVehicle(api: Api, plate: string, ownerId?: string) {
  const [sedan] = (await api.models.list({ search: "sedan" })).items;
  return api.vehicles.create({ id: plate.toLowerCase(), plate, modelId: sedan.id, ownerId });
}
