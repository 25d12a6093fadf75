import type { Api } from "@/lib/api/contract";
import type { FleetVehicle } from "@/lib/protocol/feed";
import { UNCALIBRATED } from "@/lib/layout/calibration";
import type { Appearance } from "@/lib/layout/schemas";
import type { FleetVehicle as SandboxVehicle } from "@/lib/sandbox/builders/placement";
import { forSandbox } from "@/lib/server/hosts/sandbox-vehicle";

/** A host's copy of the fleet: a snapshot, and then its changes. */
export class FleetCopy {
  private vehicles = new Map<string, FleetVehicle>();
  /** A snapshot that is still arriving. The old copy serves until it is whole. */
  private arriving?: Map<string, FleetVehicle>;
  private appearances = new Map<string, Appearance>();
  private cursor?: string;

  constructor(private readonly api: Api["host"]) {}

  get ids(): string[] {
    return [...this.vehicles.keys()];
  }

  get(id: string): SandboxVehicle | undefined {
    const vehicle = this.vehicles.get(id);
    return vehicle && forSandbox(vehicle, this.appearances, Date.now());
  }

  /** Returns the ids of the vehicles that came or changed. */
  async catchUp(): Promise<string[]> {
    const changed: string[] = [];
    for (let more = true; more;) {
      const page = await this.api.fleet({ cursor: this.cursor, limit: 500 });
      if (page.reset) this.arriving = new Map();
      const target = this.arriving ?? this.vehicles;
      for (const vehicle of page.vehicles) target.set(vehicle.id, vehicle);
      for (const id of page.removed) target.delete(id);
      changed.push(...page.vehicles.map(({ id }) => id));
      ({ cursor: this.cursor, more } = page);
    }
    this.vehicles = this.arriving ?? this.vehicles;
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
