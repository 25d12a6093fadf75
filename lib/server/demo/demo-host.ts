import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@/lib/api/connect";
import { statusOf } from "@/lib/api/errors";
import type { ChangeNotice } from "@/lib/api/live";
import type { Rule } from "@/lib/diagnosis/rules";
import { isStale } from "@/lib/protocol/order";
import type { TownOptions } from "@/lib/sandbox/builders/town";
import type { Settings } from "@/lib/server/core/settings";
import type { Store } from "@/lib/server/core/store";
import type { WriteTx } from "@/lib/server/core/database/database";
import { unrestricted } from "@/lib/server/core/database/unrestricted";
import type { Desk } from "@/lib/server/hosts/desk/desk";
import { CHANGE } from "@/lib/server/core/live/events";
import { addPastFindings } from "./past-findings";
import { runSimulatedHost } from "./simulated-host/simulated-host";
import { KEYS_CHANGED, newKey } from "@/lib/server/hosts/keys";

const HOST = { id: "demo", name: "Demo town", demo: true };
const TOWN: TownOptions = { rules: "as-shipped", seed: 1, bots: 24, faultsPerHour: 4 };
/** They leave a visitor plenty to rescue by hand, and the audit log room for more than the demo. */
const RULES: Rule[] = [
  { code: "falling", mode: "after", seconds: 45 },
  { code: "impossible-position", mode: "after", seconds: 45 },
  { code: "unsafe-position", mode: "asked", seconds: null },
  { code: "ghost-occupant", mode: "after", seconds: 240 },
];
const LOOK_EVERY_MS = 1000;

interface Needs {
  settings: Settings;
  store: Store;
  desk: Desk;
  /** Calls the API within this process. */
  fetch(request: Request): Promise<Response>;
}

/** Its findings, calls, rules and rescues go with it. */
export async function removeDemoHost(tx: WriteTx): Promise<void> {
  // Findings are locked before their host, as in a save of them.
  await tx.findingRecord.deleteMany({ where: { host: { demo: true } } });
  await tx.host.deleteMany({ where: { demo: true } });
}

/**
 * Gives the host a new key, if there is a demo fleet for it. That happens at every start, and only says which instance
 * runs the host, so it is no change to record.
 */
async function claimKey({ db, bus }: Store): Promise<string | null> {
  const { key, stored } = newKey();
  const isClaimed = await unrestricted(db).$transaction(async (tx) => {
    // Waits for a removal of the demo that is under way.
    await tx.$executeRaw`SELECT FROM "ChangeCounter" FOR SHARE`;
    if (!(await tx.vehicle.findFirst({ where: { demo: true, removedAt: null } }))) return false;
    await tx.host.upsert({ where: { id: HOST.id }, create: { ...HOST, ...stored }, update: stored });
    // A rule that an admin has changed or switched off has its row, and stays so.
    await tx.rescueRule.createMany({ data: RULES.map((rule) => ({ hostId: HOST.id, ...rule })), skipDuplicates: true });
    return true;
  });
  if (!isClaimed) return null;
  bus.publish(KEYS_CHANGED);
  return key;
}

/**
 * Keeps one simulated host running for as long as there is a demo fleet, and returns how to stop. An instance takes it
 * over when it has gone quiet, and the new key shuts out any other that was running it.
 */
export function startDemoHost({ settings, store, desk, fetch }: Needs): () => Promise<void> {
  if (!settings.demoHost) return async () => {};
  const stopping = new AbortController();
  const { signal } = stopping;
  // Spares the database a question every second where there is no demo.
  let mayHaveDemo = true;
  store.bus.subscribe<ChangeNotice>(CHANGE, () => (mayHaveDemo = true));

  async function runIfNobodyDoes(): Promise<void> {
    const heardAt = desk.liveHosts.get(HOST.id)?.progress.receivedAt ?? 0;
    if (!mayHaveDemo || !isStale(heardAt, Date.now())) return;
    mayHaveDemo = false;
    const key = await claimKey(store);
    if (!key) return;
    mayHaveDemo = true;
    await addPastFindings(desk, HOST.id, Date.now());
    const api = connect({
      origin: "http://motorpool",
      headers: { authorization: `Bearer ${key}` },
      fetch: (request) => fetch(request),
    });
    await runSimulatedHost(api.host, { ...TOWN, signal });
  }

  const running = (async () => {
    // The first pause lets other instances say what they hold.
    while (await sleep(LOOK_EVERY_MS, true, { signal }).catch(() => false)) {
      await runIfNobodyDoes().catch((error: unknown) => {
        mayHaveDemo = true;
        if (statusOf(error) !== 401) store.log.warn({ err: error }, "The demo's simulated game server stopped");
      });
    }
  })();

  return () => {
    stopping.abort();
    return running;
  };
}
