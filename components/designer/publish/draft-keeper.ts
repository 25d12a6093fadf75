import equal from "fast-deep-equal";
import { createStore } from "zustand";
import type { Draft } from "@/lib/api/contract/models";

export interface KeeperOptions {
  /** What the server is thought to hold. */
  saved: Draft | null;
  /** Refused with the code `STALE_DRAFT` if the server holds another than `expected`. */
  send: (draft: Draft | null, expected: Draft | null) => Promise<void>;
  read: () => Promise<Draft | null>;
  /** Holds a draft until the server has it, so that leaving at any moment loses nothing. */
  pending: { storage: Pick<Storage, "getItem" | "setItem" | "removeItem">; key: string };
}

interface KeeperStatus {
  isSaving: boolean;
  error: Error | null;
  /** What was saved from another tab. Nothing is sent until it has been taken in. */
  elsewhere: { draft: Draft | null } | null;
}

/** A verdict is only a page's note on a draft. */
function isSame(a: Draft | null, b: Draft | null): boolean {
  return a?.baseRevision === b?.baseRevision && equal(a?.layout, b?.layout);
}

/** Sends drafts one at a time, and skips those that a later one has overtaken. Null stands for no draft. */
export class DraftKeeper {
  readonly status = createStore<KeeperStatus>(() => ({ isSaving: false, error: null, elsewhere: null }));
  saved: Draft | null;
  wanted: Draft | null;
  /** Differs from `saved` while a save is unanswered, and so may or may not have been made. */
  private sent: Draft | null;
  private mustRead: boolean;
  /** What this keeper has in the storage, which other tabs write to as well. */
  private held: string | null;
  private syncing: Promise<void> | null = null;

  constructor(private readonly options: KeeperOptions) {
    const { saved, pending } = options;
    this.held = pending.storage.getItem(pending.key);
    this.mustRead = this.held !== null;
    [this.saved, this.sent, this.wanted] = this.held ? JSON.parse(this.held) : [saved, saved, saved];
  }

  keep(draft: Draft | null): void {
    if (equal(draft, this.wanted)) return;
    this.wanted = draft;
    this.hold();
    void this.flush();
  }

  /** Asks whether another tab has saved. */
  check(): Promise<void> {
    this.mustRead = true;
    return this.flush();
  }

  /** Goes on with a draft that has taken in what was saved elsewhere. */
  resume(draft: Draft | null): void {
    this.saved = this.sent = this.status.getState().elsewhere!.draft;
    this.wanted = draft;
    this.hold();
    this.status.setState({ elsewhere: null });
    void this.flush();
  }

  /** Resolves when all is sent, or sending has stopped. */
  flush(): Promise<void> {
    this.syncing ??= Promise.resolve().then(() => this.sync());
    this.status.setState({ isSaving: this.isUnsaved() });
    return this.syncing;
  }

  private isUnsaved(): boolean {
    return !equal(this.wanted, this.saved) || !equal(this.sent, this.saved);
  }

  private hold(): void {
    const { storage, key } = this.options.pending;
    if (this.isUnsaved()) storage.setItem(key, (this.held = JSON.stringify([this.saved, this.sent, this.wanted])));
    else if (storage.getItem(key) === this.held) storage.removeItem(key);
  }

  private async sync(): Promise<void> {
    let error: Error | null = null;
    try {
      while (!this.status.getState().elsewhere && (this.mustRead || this.isUnsaved())) {
        await (this.mustRead ? this.read() : this.send());
        this.hold();
      }
    } catch (failure) {
      this.mustRead = true;
      if (this.isUnsaved()) error = failure as Error;
    }
    this.syncing = null;
    this.status.setState({ isSaving: false, error });
  }

  private async read(): Promise<void> {
    this.mustRead = false;
    const draft = await this.options.read();
    if ([this.saved, this.sent, this.wanted].some((own) => isSame(own, draft))) this.saved = this.sent = draft;
    else this.status.setState({ elsewhere: { draft } });
  }

  private async send(): Promise<void> {
    const draft = (this.sent = this.wanted);
    this.hold();
    try {
      await this.options.send(draft, this.saved);
      this.saved = draft;
    } catch (error) {
      if ((error as { code?: string }).code !== "STALE_DRAFT") throw error;
      this.mustRead = true;
    }
  }
}
