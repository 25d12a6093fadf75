import { hostname } from "node:os";
import type { Instance } from "@/lib/api/contract/operation";
import type { Tx } from "./database/database";
import { VERSION } from "./package";
import type { Settings } from "./settings";
import type { Store } from "./store";

const NOTE_EVERY_MS = 30_000;
/** One that was killed could not say that it stopped. */
const SILENT_MS = 3 * NOTE_EVERY_MS;
const KEPT_MS = 7 * 86_400_000;

/** Keeps this server's address and settings in the database, where commands find it. Returns how to stop. */
export async function announceInstance(
  { db, log }: Store,
  url: string,
  { publicUrl, dataFolder, dailyBackup, backupCopies }: Settings,
): Promise<() => Promise<void>> {
  const key = { machine: hostname(), url };
  const settings = { publicUrl: publicUrl ?? null, dataFolder, dailyBackup, backupCopies: backupCopies ?? null };
  async function note(stopped: boolean): Promise<void> {
    const update = { ...settings, version: VERSION, seenAt: new Date(), stopped };
    try {
      await db.instance.upsert({ where: { machine_url: key }, update, create: { ...key, ...update } });
      await db.instance.deleteMany({ where: { seenAt: { lt: new Date(Date.now() - KEPT_MS) } } });
    } catch (error) {
      log.debug({ err: error }, "This server's address was not noted");
    }
  }

  let noting = note(false);
  await noting;
  const timer = setInterval(() => (noting = noting.then(() => note(false))), NOTE_EVERY_MS);
  return () => {
    clearInterval(timer);
    return noting.then(() => note(true));
  };
}

/** Those that run first, and then the most recently seen. */
export async function listInstances(tx: Tx, now = Date.now()): Promise<Instance[]> {
  const rows = await tx.instance.findMany({ orderBy: { seenAt: "desc" } });
  return rows
    .map(({ stopped, seenAt, ...instance }) => ({
      ...instance,
      seenAt: seenAt.toISOString(),
      running: !stopped && now - seenAt.getTime() < SILENT_MS,
    }))
    .sort((a, b) => Number(b.running) - Number(a.running));
}
