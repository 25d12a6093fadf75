import { LEVELS } from "@/lib/access/levels";
import type { FleetVehicle } from "@/lib/protocol/feed";
import type { Appearance } from "@/lib/layout/schemas";
import type { FleetVehicle as SandboxVehicle } from "@/lib/sandbox/builders/placement";

/** A vehicle as hosts are sent it, with each character's best level at this moment. */
export function forSandbox(vehicle: FleetVehicle, appearances: Map<string, Appearance>, now: number): SandboxVehicle {
  const { id, plate, model, offsets, ownerId, access } = vehicle;
  const inForce = access
    .filter(({ until }) => until === null || Date.parse(until) > now)
    .sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
  return {
    id,
    name: plate ?? undefined,
    offsets,
    appearance: model && appearances.get(model.id),
    owner: ownerId,
    grants: Object.fromEntries(inForce.map(({ characterId, level }) => [characterId, level])),
  };
}
