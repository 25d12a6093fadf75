import { randomUUID } from "node:crypto";
import type { Api, Inputs } from "@/lib/api/contract";
import type { Level } from "@/lib/access/levels";
import { OFFSETS } from "@/lib/diagnosis/testing";
import { UNCALIBRATED } from "@/lib/layout/calibration";
import type { Body } from "@/lib/space/body";

type GrantInput = Inputs["grants"]["create"];

export interface SmallFleet {
  /** Part of every id here, and of nothing else. */
  tag: string;
  modelId: string;
  vehicleId: string;
  plate: string;
  owner: string;
  ada: string;
  bo: string;
  /** Gives a grant on the vehicle. */
  grant(characterId: string, level: Level, more?: Partial<GrantInput>): ReturnType<Api["grants"]["create"]>;
  /** Who can use the vehicle now, by id. */
  holders(): Promise<Record<string, Level>>;
}

export const inHours = (hours: number): string => new Date(Date.now() + hours * 3_600_000).toISOString();

/** A vehicle, its owner and two other characters, apart from every other test's. */
export async function smallFleet(api: Api): Promise<SmallFleet> {
  const tag = randomUUID().slice(0, 8);
  const add = async (name: string): Promise<string> =>
    (await api.characters.create({ id: `${name.toLowerCase()}-${tag}`, name })).id;
  const [owner, ada, bo] = [await add("Olga"), await add("Ada"), await add("Bo")];
  const { id: modelId } = await api.models.create({ name: `Model ${tag}` });
  const [vehicleId, plate] = [`car-${tag}`, `P-${tag}`];
  await api.vehicles.create({ id: vehicleId, plate, modelId, ownerId: owner });
  return {
    ...{ tag, modelId, vehicleId, plate, owner, ada, bo },
    grant: (characterId, level, more) => api.grants.create({ vehicleId, characterId, level, ...more }),
    async holders() {
      const { items } = await api.access.ofVehicle({ id: vehicleId });
      return Object.fromEntries(items.map(({ character, level }) => [character.id, level]));
    },
  };
}

/** Matches the API's refusal of a field. */
export function refusalOf(field: string, text: RegExp): object {
  return { data: { fields: { [field]: { asymmetricMatch: (message: string) => text.test(message) } } } };
}

/** Publishes a model's first layout: a plain box with ordinary offsets. */
export async function publishLayout(api: Api, id: string): Promise<void> {
  const body: Body = { boxes: [{ center: [0, 0, 28], size: [180, 72, 56] }] };
  const layout = { appearance: { shapeId: null, calibration: UNCALIBRATED, body }, offsets: OFFSETS };
  await api.models.publish({ id, baseRevision: 0, layout, acknowledgeFailures: true });
}
