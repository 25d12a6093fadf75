import equal from "fast-deep-equal";
import { createStore } from "zustand";
import type { Draft } from "@/lib/api/contract/models";

interface KeeperOptions {
  /** What the server holds now. */
  saved: Draft | null;
  send: (draft: Draft | null) => Promise<void>;
  /** Holds a draft until the server has it, so that a reload at any moment loses nothing. */
  pending: { storage: Pick<Storage, "setItem" | "removeItem">; key: string };
}

/** Sends drafts one at a time, and skips those that a later one has overtaken. Null stands for no draft. */
export class DraftKeeper {
  readonly status = createStore<{ isSaving: boolean; error: Error | null }>(() => ({ isSaving: false, error: null }));
  private saved: Draft | null;
  private wanted: Draft | null;
  private sending = Promise.resolve();

  constructor(private readonly options: KeeperOptions) {
    this.saved = this.wanted = options.saved;
  }

  keep(draft: Draft | null): void {
    if (equal(draft, this.wanted)) return;
    this.wanted = draft;
    this.options.pending.storage.setItem(this.options.pending.key, JSON.stringify({ draft }));
    void this.flush();
  }

  /** Resolves when all is sent, or sending has failed. */
  flush(): Promise<void> {
    if (!this.status.getState().isSaving) this.sending = this.sendAll();
    return this.sending;
  }

  private async sendAll(): Promise<void> {
    const { send, pending } = this.options;
    this.status.setState({ isSaving: true });
    try {
      while (!equal(this.wanted, this.saved)) {
        const draft = this.wanted;
        await send(draft);
        this.saved = draft;
      }
      pending.storage.removeItem(pending.key);
      this.status.setState({ isSaving: false, error: null });
    } catch (error) {
      this.status.setState({ isSaving: false, error: error as Error });
    }
  }
}
