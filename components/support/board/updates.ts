import type { HostUpdate, HostView } from "@/lib/api/contract/desk";
import { applyList } from "@/lib/protocol/delta";

/** The hosts after some updates. `missed` says that there was a gap between them, so the board must be fetched. */
export function applyUpdates(before: HostView[], updates: HostUpdate[]): { hosts: HostView[]; missed: boolean } {
  const hosts = new Map(before.map((host) => [host.id, host]));
  let missed = false;
  for (const { hostId, age, pulse, after, queue, rides } of updates) {
    const host = hosts.get(hostId);
    const shown = host?.pulse?.bootId === pulse.bootId ? host.pulse.sequence : undefined;
    if (shown !== undefined && pulse.sequence <= shown) continue;
    if (!host || shown !== after) {
      missed = true;
      continue;
    }
    hosts.set(hostId, {
      ...host,
      age,
      pulse,
      queue: applyList(host.queue, queue),
      rides: applyList(host.rides, rides),
    });
  }
  return { hosts: [...hosts.values()], missed };
}
