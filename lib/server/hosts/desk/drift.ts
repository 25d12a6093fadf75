import type { HostDrift } from "@/lib/api/contract/desk";
import { offsetDrift } from "@/lib/diagnosis/drift";
import type { Desk } from "./desk";
import { reportingHosts } from "./registered-hosts";

/** Vehicles of one model that are off in the same way on a host make one row. The furthest off come first. */
export async function driftOnHosts(desk: Desk, modelId: string | undefined): Promise<HostDrift[]> {
  const { fleet } = desk;
  const rows = new Map<string, HostDrift>();
  for (const { host, live } of await reportingHosts(desk)) {
    await fleet.load([], live.report.vehicles);
    for (const { id, offsets: reported } of live.report.vehicles) {
      const { offsets: published, model = null } = fleet.vehicles.get(id) ?? {};
      if (!reported || !published || (modelId && model?.id !== modelId)) continue;
      for (const drift of offsetDrift(published, reported)) {
        const key = JSON.stringify([host.id, model?.id, drift]);
        if (!rows.has(key)) rows.set(key, { host, model, ...drift, vehicles: [] });
        rows.get(key)!.vehicles.push(fleet.vehicle(id));
      }
    }
  }
  return [...rows.values()].sort((a, b) => b.distance - a.distance);
}
