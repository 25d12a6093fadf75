import { LEVELS } from "@/lib/access/levels";
import type { StateVehicle } from "@/lib/protocol/state";
import type { Appearance } from "@/lib/layout/schemas";
import type { FleetVehicle as SandboxVehicle } from "@/lib/sandbox/builders/placement";

/** What a vehicle refers to, by id. */
interface Referenced {
  appearances: Map<string, Appearance>;
  groups: Map<string, { name: string; members: Iterable<string> }>;
}

/** A vehicle as hosts are sent it, with each character's best level at this moment. */
export function forSandbox(vehicle: StateVehicle, { appearances, groups }: Referenced, now: number): SandboxVehicle {
  const { id, plate, model, offsets, ownerId, ownerGroupId, impound, grants } = vehicle;
  const inForce = grants
    .filter(({ until }) => until === null || Date.parse(until) > now)
    .sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level))
    .flatMap(({ characterId, groupId, level }) =>
      Array.from(
        groupId === null ? [characterId!] : (groups.get(groupId)?.members ?? []),
        (who) => [who, level] as const,
      ),
    );
  const group = ownerGroupId === null ? undefined : groups.get(ownerGroupId);
  return {
    id,
    name: plate ?? undefined,
    offsets,
    appearance: model && appearances.get(model.id),
    owner: ownerId,
    ownerGroup: group && { name: group.name, members: [...group.members] },
    grants: Object.fromEntries(inForce),
    impound,
  };
}
