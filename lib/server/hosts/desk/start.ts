import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { STALE_AFTER_MS } from "@/lib/protocol/order";
import type { Store } from "@/lib/server/core/store";
import { noteReported } from "@/lib/server/hosts/disagreements/claims";
import type { HostKeys } from "@/lib/server/hosts/keys";
import { saveRecordings, trimRecordings } from "@/lib/server/hosts/recordings/recorder";
import type { Desk } from "./desk";
import { deleteOldRecords } from "./history";
import { rememberHosts } from "./registered-hosts";
import { RuleRunner } from "./rules/runner";

interface Needs {
  store: Store;
  desk: Desk;
  hostKeys: HostKeys;
  log: Logger;
}

/** Starts what a serving instance does for the desk in the background, and returns how to stop it. */
export async function startDesk({ store, desk, hostKeys, log }: Needs): Promise<() => Promise<void>> {
  const stopping = new AbortController();
  const { signal } = stopping;
  // Each task listens to it, and Node takes more than ten for a leak.
  setMaxListeners(0, signal);
  const { findings, commands, calls } = desk;
  const rules = new RuleRunner(store, desk);
  desk.liveHosts.catchUp();
  await Promise.all([findings.loadOpen(), commands.sync(), calls.sync(), hostKeys.reload()]);

  const attempt = (task: () => unknown): Promise<unknown> =>
    (async () => task())().catch((error: unknown) => log.warn({ err: error }, "The desk's upkeep failed"));

  async function every(ms: number, task: () => unknown, firstAfterMs = ms): Promise<void> {
    for (let wait = firstAfterMs; await sleep(wait, true, { signal }).catch(() => false); wait = ms)
      await attempt(task);
  }

  const tasks = [
    every(500, () => findings.save()),
    every(2000, () => commands.sync()),
    // Hosts get a moment to bring the acknowledgements that they could not deliver while Motorpool was down.
    every(1000, () => commands.expire(Date.now()), STALE_AFTER_MS),
    every(1000, () => calls.endAnswered(Date.now())),
    every(1000, () => rules.run()),
    every(2000, () => saveRecordings(desk, Date.now())),
    every(5000, () => noteReported({ store, desk })),
    every(5000, () => desk.troubles.save()),
    every(10_000, () => hostKeys.reload()),
    every(30_000, () => rememberHosts(desk)),
    every(30_000, () => trimRecordings(desk.db)),
    every(60_000, () => desk.fleet.sweep()),
    every(60_000, () => findings.closeAbandoned()),
    every(3_600_000, () => deleteOldRecords(desk.db, Date.now()), 60_000),
  ];

  return async () => {
    stopping.abort();
    await Promise.all(tasks);
    await attempt(() => Promise.all([findings.save(), commands.sync(), desk.troubles.save(), rememberHosts(desk)]));
    await attempt(() => saveRecordings(desk, Date.now(), { isStopping: true }));
  };
}
