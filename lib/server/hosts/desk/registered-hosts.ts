import type { ReportingHost } from "@/lib/api/contract/desk";
import type { HostRef } from "@/lib/api/contract/hosts";
import type { Host } from "@/lib/server/core/database/generated/client";
import { notFound } from "@/lib/server/core/errors";
import type { Desk } from "./desk";
import type { LiveHost } from "./live-host";

export interface Registered {
  row: Host;
  ref: HostRef;
  age: number | null;
  live: LiveHost | undefined;
}

export interface Reporting {
  host: ReportingHost;
  live: LiveHost;
}

/** Server 2 comes before Server 10. */
const byName = new Intl.Collator("en", { numeric: true });

/** The hosts in the database, each with its latest report if there is one. */
export async function registeredHosts(desk: Desk, id?: string): Promise<Registered[]> {
  const rows = await desk.db.host.findMany({ where: { id, removedAt: null } });
  rows.sort((a, b) => byName.compare(a.name, b.name));
  return rows.map((row) => {
    const live = desk.liveHosts.get(row.id);
    const seenAt = live?.progress.receivedAt ?? row.lastSeenAt?.getTime();
    const ref = {
      id: row.id,
      name: row.name,
      simulated: row.demo || (live?.header.simulated ?? row.simulated ?? false),
    };
    return { row, ref, age: seenAt === undefined ? null : Date.now() - seenAt, live };
  });
}

export async function reportingHosts(desk: Desk): Promise<Reporting[]> {
  const hosts = await registeredHosts(desk);
  return hosts.flatMap(({ ref, age, live }) => (live ? [{ host: { ...ref, age: age! }, live }] : []));
}

export async function requireRegistered(desk: Desk, id: string): Promise<Registered> {
  const [registered] = await registeredHosts(desk, id);
  if (!registered) throw notFound(`No game server has the id “${id}”.`);
  return registered;
}

export async function requireReporting(desk: Desk, id: string): Promise<Reporting & { revoked: boolean }> {
  const found = await requireRegistered(desk, id);
  if (!found.live) throw notFound(`${found.ref.name} has sent no report since Motorpool started.`);
  return { host: { ...found.ref, age: found.age! }, live: found.live, revoked: found.row.keyHash === null };
}

/** Saves when each host was last heard from, and forgets the reports of those that were removed. */
export async function rememberHosts(desk: Desk): Promise<void> {
  const { liveHosts } = desk;
  for (const [id, { progress, header }] of liveHosts.all()) {
    const data = { lastSeenAt: new Date(progress.receivedAt), simulated: header.simulated };
    const { count } = await desk.db.host.updateMany({ where: { id, removedAt: null }, data });
    if (count === 0) liveHosts.forget(id);
  }
}
