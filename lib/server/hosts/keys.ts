import { isAbout, type AuditAction } from "@/lib/api/audit-actions";
import type { Named } from "@/lib/api/contract/refs";
import type { ChangeNotice } from "@/lib/api/live";
import type { Tx } from "@/lib/server/core/database/database";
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

interface KeyHolder extends Named {
  readOnly: boolean;
}

const HOLDER = { id: true, name: true, readOnly: true } as const;

const mayChangeKeys = (action: AuditAction): boolean => isAbout(action, "host", "demo");

async function readKeys(tx: Tx): Promise<Map<string, KeyHolder>> {
  const hosts = await tx.host.findMany({ where: { keyHash: { not: null } }, select: { ...HOLDER, keyHash: true } });
  return new Map(hosts.map(({ keyHash, ...host }) => [keyHash!, host]));
}

/** Tells which host a key belongs to. It holds every good key by its hash, so that not even a first report waits for the database. */
export class HostKeys {
  /** Replaced and never cleared, so that a read under way cannot put a revoked key back. */
  private cache = new Map<string, KeyHolder>();

  constructor(private readonly store: Store) {
    const { bus, followers } = store;
    followers.push(async ({ tx, action }) => {
      if (!mayChangeKeys(action)) return;
      const keys = await readKeys(tx);
      return () => void (this.cache = keys);
    });
    const forget = (): void => {
      this.cache = new Map();
      // After a failure each key is looked up as it comes.
      this.reload().catch(() => {});
    };
    bus.subscribe<ChangeNotice>(CHANGE, ({ action }, isOwn) => !isOwn && mayChangeKeys(action) && forget());
    bus.subscribe(KEYS_CHANGED, forget);
    bus.subscribe(RESYNC, forget);
  }

  async authenticate(key: string): Promise<KeyHolder | null> {
    const { cache } = this;
    const keyHash = hashSecret(key);
    const host = cache.get(keyHash) ?? (await this.lookUp(key));
    if (host) cache.set(keyHash, host);
    return host;
  }

  /** Asks the database, whatever is held here. */
  async lookUp(key: string): Promise<KeyHolder | null> {
    if (!key.startsWith(PREFIX)) return null;
    return this.store.db.host.findUnique({ where: { keyHash: hashSecret(key) }, select: HOLDER });
  }

  /** At the start, and now and then in case the instance that revoked a key died before it could tell the others. */
  async reload(): Promise<void> {
    const { cache } = this;
    const keys = await readKeys(this.store.db);
    if (this.cache === cache) this.cache = keys;
  }
}
