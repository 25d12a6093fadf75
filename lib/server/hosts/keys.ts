import { isAbout } from "@/lib/api/audit-actions";
import type { Named } from "@/lib/api/contract/refs";
import type { ChangeNotice } from "@/lib/api/live";
import type { App } from "@/lib/server/app";
import { RESYNC } from "@/lib/server/core/live/bus";
import { CHANGE } from "@/lib/server/core/live/events";
import { perApp } from "@/lib/server/per-app";
import { hashSecret, newSecret } from "@/lib/server/core/secrets";

/** Published when a key changes without a write. */
export const KEYS_CHANGED = "host.keys";

const PREFIX = "mph_";
const HINT_LENGTH = 10;

/** Keys that were found good, by hash, so that a report does not wait for the database. */
const cacheOf = perApp(({ bus }) => {
  const cache = { hosts: new Map<string, Named>() };
  // A new map, so that a lookup under way cannot put a revoked key back.
  const forget = (): void => void (cache.hosts = new Map());
  bus.subscribe<ChangeNotice>(CHANGE, ({ action }) => isAbout(action, "host", "demo", "backup") && forget());
  bus.subscribe(KEYS_CHANGED, forget);
  bus.subscribe(RESYNC, forget);
  return cache;
});

export function newKey(): { key: string; stored: { keyHash: string; keyHint: string } } {
  const key = newSecret(PREFIX);
  return { key, stored: { keyHash: hashSecret(key), keyHint: key.slice(0, HINT_LENGTH) } };
}

export async function authenticateHost(app: App, key: string): Promise<Named | null> {
  if (!key.startsWith(PREFIX)) return null;
  const { hosts } = cacheOf(app);
  const keyHash = hashSecret(key);
  const host =
    hosts.get(keyHash) ?? (await app.db.host.findUnique({ where: { keyHash }, select: { id: true, name: true } }));
  if (host) hosts.set(keyHash, host);
  return host;
}

/** For a revocation whose instance died before it could tell the others. */
export async function recheckKeys(app: App): Promise<void> {
  const { hosts } = cacheOf(app);
  const hashes = [...hosts.keys()];
  if (hashes.length === 0) return;
  const good = await app.db.host.findMany({ where: { keyHash: { in: hashes } }, select: { keyHash: true } });
  for (const hash of hashes) if (!good.some(({ keyHash }) => keyHash === hash)) hosts.delete(hash);
}
