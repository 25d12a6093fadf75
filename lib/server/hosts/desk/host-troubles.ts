import {
  extendRun,
  IGNORED_BECAUSE,
  whyIgnored,
  type IgnoredReason,
  type IgnoredRun,
} from "@/lib/protocol/ignored-reports";
import type { Progress, Stamp } from "@/lib/protocol/order";
import type { Db } from "@/lib/server/core/database/database";

interface Unsaved {
  refusal?: string;
  refusedAt?: Date;
  notes?: string[];
  notedAt?: Date;
}

/** What Motorpool last could not take from each host. It is saved a moment later, for every instance to show. */
export class HostTroubles {
  private readonly unsaved = new Map<string, Unsaved>();
  /** By host, then boot: a key may have several game servers that are ignored. */
  private readonly runs = new Map<string, IgnoredRun[]>();

  constructor(private readonly db: Db) {}

  refused(hostId: string, refusal: string): void {
    // A message may quote what was sent, and PostgreSQL stores neither a NUL nor half a character.
    this.add(hostId, { refusal: refusal.slice(0, 1000).replace(/[\0\p{Cs}]/gu, "?"), refusedAt: new Date() });
  }

  noted(hostId: string, notes: string[]): void {
    if (notes.length > 0) this.add(hostId, { notes, notedAt: new Date() });
  }

  /** Says why a report is out of order, and keeps the reasons that someone has to mend. */
  ignored(hostId: string, taken: Progress, stamp: Stamp): { reason: IgnoredReason; message: string } {
    const runs = this.runs.get(hostId) ?? [];
    const before = runs.find(({ bootId }) => bootId === stamp.bootId);
    const run = extendRun(before, stamp, Date.now());
    this.runs.set(hostId, [run, ...runs.filter((other) => other !== before).slice(0, 15)]);

    const reason = whyIgnored(taken, run);
    const message = IGNORED_BECAUSE[reason];
    if (reason === "two-servers" || reason === "same-boot-id") this.refused(hostId, message);
    return { reason, message };
  }

  async save(): Promise<void> {
    for (const [id, data] of [...this.unsaved]) {
      await this.db.host.updateMany({ where: { id }, data });
      if (this.unsaved.get(id) === data) this.unsaved.delete(id);
    }
  }

  private add(hostId: string, more: Unsaved): void {
    this.unsaved.set(hostId, { ...this.unsaved.get(hostId), ...more });
  }
}
