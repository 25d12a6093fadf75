import type { Api } from "@/lib/api/contract";
import type { StatePage, StateVehicle } from "@/lib/protocol/state";
import { UNCALIBRATED } from "@/lib/layout/calibration";
import type { Appearance } from "@/lib/layout/schemas";
import type { FleetVehicle as SandboxVehicle } from "@/lib/sandbox/builders/placement";
import { forSandbox } from "@/lib/server/hosts/sandbox-vehicle";

interface Group {
  name: string;
  members: Set<string>;
}

interface Copy {
  vehicles: Map<string, StateVehicle>;
  groups: Map<string, Group>;
}

const emptyCopy = (): Copy => ({ vehicles: new Map(), groups: new Map() });

function applyPage({ vehicles, groups }: Copy, page: StatePage): void {
  // A group and its members may come in different pages.
  const groupWith = (id: string): Group => groups.get(id) ?? groups.set(id, { name: id, members: new Set() }).get(id)!;
  for (const vehicle of page.vehicles) vehicles.set(vehicle.id, vehicle);
  for (const id of page.removed) vehicles.delete(id);
  for (const { id, name } of page.groups) groupWith(id).name = name;
  for (const { groupId, characterId, isMember } of page.members) {
    if (isMember) groupWith(groupId).members.add(characterId);
    else groups.get(groupId)?.members.delete(characterId);
  }
  for (const id of page.removedGroups) groups.delete(id);
}

/** A host's copy of the fleet: a snapshot, and then its changes. */
export class FleetCopy {
  private copy = emptyCopy();
  /** A snapshot that is still arriving. The old copy serves until it is whole. */
  private arriving?: Copy;
  private appearances = new Map<string, Appearance>();
  private cursor?: string;

  constructor(private readonly api: Api["host"]) {}

  get ids(): string[] {
    return [...this.copy.vehicles.keys()];
  }

  get(id: string): SandboxVehicle | undefined {
    const { vehicles, groups } = this.copy;
    const vehicle = vehicles.get(id);
    return vehicle && forSandbox(vehicle, { appearances: this.appearances, groups }, Date.now());
  }

  /** Returns the ids of the vehicles that came or changed. */
  async catchUp(): Promise<string[]> {
    const changed: string[] = [];
    for (let more = true; more;) {
      const page = await this.api.state({ cursor: this.cursor, limit: 500 });
      if (page.reset) this.arriving = emptyCopy();
      applyPage(this.arriving ?? this.copy, page);
      changed.push(...page.vehicles.map(({ id }) => id));
      ({ cursor: this.cursor, more } = page);
    }
    this.copy = this.arriving ?? this.copy;
    this.arriving = undefined;
    if (changed.length > 0) await this.fetchBodies();
    return changed;
  }

  private async fetchBodies(): Promise<void> {
    const { items } = await this.api.models();
    this.appearances = new Map(
      items.flatMap(({ id, body }) => (body ? [[id, { body, shapeId: null, calibration: UNCALIBRATED }]] : [])),
    );
  }
}
