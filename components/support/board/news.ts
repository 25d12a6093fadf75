import type { HostNews, HostView } from "@/lib/api/contract/desk";
import { applyList } from "@/lib/diagnosis/delta";

/** The hosts after some news. `missed` says that news came which does not follow on, so the board must be fetched. */
export function applyNews(before: HostView[], news: HostNews[]): { hosts: HostView[]; missed: boolean } {
  const hosts = new Map(before.map((host) => [host.id, host]));
  let missed = false;
  for (const { hostId, age, pulse, after, queue, rides } of news) {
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
