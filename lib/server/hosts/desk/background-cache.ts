interface Entry<Value> {
  value: Value | undefined;
  /** The generation in which its loading began. */
  generation: number;
  used: boolean;
}

const RETRY_MS = 1000;

/** A cache that never makes `get` wait. Keys that are missing or out of date are loaded in the background, in batches. */
export class BackgroundCache<Value> {
  private readonly entries = new Map<string, Entry<Value>>();
  private wanted = new Set<string>();
  private generation = 0;
  private loading?: Promise<void>;
  private failedAt = 0;

  constructor(private readonly load: (keys: string[]) => Promise<Map<string, Value>>) {}

  get(key: string): Value | undefined {
    let entry = this.entries.get(key);
    if (!entry) this.entries.set(key, (entry = { value: undefined, generation: -1, used: true }));
    entry.used = true;
    if (entry.generation < this.generation) {
      this.wanted.add(key);
      // A failure is dropped here. `fetch` is for callers that must know of it.
      if (!this.loading && Date.now() - this.failedAt > RETRY_MS) this.loadWanted().catch(() => {});
    }
    return entry.value;
  }

  /** Resolves once `get` has these as they are now. */
  async fetch(keys: Iterable<string>): Promise<void> {
    for (const key of keys) this.get(key);
    await this.loading;
    if (this.wanted.size > 0) await this.loadWanted();
  }

  /** Everything is loaded again when it is next read. */
  invalidate(): void {
    this.generation++;
  }

  /** Forgets what was not read since the last sweep. */
  sweep(): void {
    for (const [key, entry] of this.entries) {
      if (!entry.used) {
        this.entries.delete(key);
        this.wanted.delete(key);
      }
      entry.used = false;
    }
  }

  private loadWanted(): Promise<void> {
    return (this.loading ??= this.loadBatch().finally(() => (this.loading = undefined)));
  }

  private async loadBatch(): Promise<void> {
    // Waits a tick, so that all the keys asked for in this one share a query.
    await Promise.resolve();
    const { generation } = this;
    const keys = [...this.wanted];
    this.wanted = new Set();
    const values = await this.load(keys).catch((error: unknown) => {
      this.failedAt = Date.now();
      throw error;
    });
    for (const key of keys) {
      this.entries.set(key, { value: values.get(key), generation, used: true });
      if (generation === this.generation) this.wanted.delete(key);
    }
  }
}
