import { isAbout } from "@/lib/api/audit-actions";
import type { Named } from "@/lib/api/contract/refs";
import type { ChangeNotice } from "@/lib/api/live";
import type { Store } from "@/lib/server/core/store";
import { RESYNC } from "@/lib/server/core/live/bus";
import { CHANGE } from "@/lib/server/core/live/events";
import { hashSecret, newSecret } from "@/lib/server/core/secrets";

/** Published when a key changes without a write. */
export const KEYS_CHANGED = "host.keys";

const PREFIX = "mph_";
const HINT_LENGTH = 10;

export function newKey(): { key: string; stored: { keyHash: string; keyHint: string } } {
  const key = newSecret(PREFIX);
  return { key, stored: { keyHash: hashSecret(key), keyHint: key.slice(0, HINT_LENGTH) } };
}

/** Tells which host a key belongs to. Good keys are cached by hash, so that a report does not wait for the database. */
export class HostKeys {
  private cache = new Map<string, Named>();

  constructor(private readonly store: Store) {
    const { bus } = store;
    // A new map, so that a lookup under way cannot put a revoked key back.
    const forget = (): void => void (this.cache = new Map());
    bus.subscribe<ChangeNotice>(CHANGE, ({ action }) => isAbout(action, "host", "demo", "backup") && forget());
    bus.subscribe(KEYS_CHANGED, forget);
    bus.subscribe(RESYNC, forget);
  }

  async authenticate(key: string): Promise<Named | null> {
    if (!key.startsWith(PREFIX)) return null;
    const { cache, store } = this;
    const keyHash = hashSecret(key);
    const host =
      cache.get(keyHash) ?? (await store.db.host.findUnique({ where: { keyHash }, select: { id: true, name: true } }));
    if (host) cache.set(keyHash, host);
    return host;
  }

  /** Drops revoked keys, in case the instance that revoked one died before it could tell the others. */
  async recheck(): Promise<void> {
    const { cache, store } = this;
    const hashes = [...cache.keys()];
    if (hashes.length === 0) return;
    const good = await store.db.host.findMany({ where: { keyHash: { in: hashes } }, select: { keyHash: true } });
    for (const hash of hashes) if (!good.some(({ keyHash }) => keyHash === hash)) cache.delete(hash);
  }
}
