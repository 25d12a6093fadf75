import { setTimeout as sleep } from "node:timers/promises";
import { STALE_AFTER_MS } from "@/lib/diagnosis/order";
import type { App } from "@/lib/server/app";
import { recheckKeys } from "@/lib/server/hosts/keys";
import { findingLogOf } from "./finding-log";
import { fleetMirrorOf } from "./fleet-mirror";
import { deleteOldRecords } from "./history";
import { liveHostsOf } from "./live-hosts";
import { openCommandsOf } from "./open-commands";
import { rememberHosts } from "./registered-hosts";

/** Starts what a serving instance does for the desk in the background, and returns how to stop it. */
export async function startDesk(app: App): Promise<() => Promise<void>> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const [findings, commands] = [findingLogOf(app), openCommandsOf(app)];
  liveHostsOf(app).catchUp();
  await Promise.all([findings.loadOpen(), commands.sync()]);

  const attempt = (chore: () => unknown): Promise<unknown> =>
    (async () => chore())().catch((error: unknown) => app.log.warn({ err: error }, "The desk's upkeep failed"));

  async function every(ms: number, chore: () => unknown, firstAfterMs = ms): Promise<void> {
    for (let wait = firstAfterMs; await sleep(wait, true, { signal }).catch(() => false); wait = ms)
      await attempt(chore);
  }

  const chores = [
    every(500, () => findings.save()),
    every(2000, () => commands.sync()),
    // Hosts get a moment to bring the acknowledgements that they could not deliver while Motorpool was down.
    every(1000, () => commands.expire(Date.now()), STALE_AFTER_MS),
    every(10_000, () => recheckKeys(app)),
    every(30_000, () => rememberHosts(app)),
    every(60_000, () => fleetMirrorOf(app).sweep()),
    every(60_000, () => findings.closeAbandoned()),
    every(3_600_000, () => deleteOldRecords(app.db, Date.now()), 60_000),
  ];

  return async () => {
    stopping.abort();
    await Promise.all(chores);
    await attempt(() => Promise.all([findings.save(), commands.sync(), rememberHosts(app)]));
  };
}
