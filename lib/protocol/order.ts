/** A host that has sent nothing for this long is stale. */
export const STALE_AFTER_MS = 5000;
/** The findings of a host that has been quiet for this long are closed. */
export const GIVEN_UP_AFTER_MS = 10 * 60_000;
const BOOTS_REMEMBERED = 16;

/** A report's place in order. `sequence` rises within one boot. */
export interface Stamp {
  bootId: string;
  sequence: number;
}

export interface Progress extends Stamp {
  /** On Motorpool's clock, in milliseconds. */
  receivedAt: number;
  /** The last report of each earlier boot, newest first. */
  earlierBoots: Stamp[];
}

export function isStale(receivedAt: number, now: number): boolean {
  return now - receivedAt > STALE_AFTER_MS;
}

/** The progress after a report, or `null` if it is late or repeated. */
export function advanceProgress(last: Progress | undefined, { bootId, sequence }: Stamp, now: number): Progress | null {
  const next = { bootId, sequence, receivedAt: now, earlierBoots: last?.earlierBoots ?? [] };
  if (!last) return next;
  if (bootId === last.bootId) return sequence > last.sequence ? next : null;

  // Boot ids have no order, so a straggler from a boot never seen passes for a restart. The real boot takes
  // over again once that one has gone quiet.
  const earlier = last.earlierBoots.find((boot) => boot.bootId === bootId);
  if (earlier && (sequence <= earlier.sequence || !isStale(last.receivedAt, now))) return null;
  const others = last.earlierBoots.filter((boot) => boot !== earlier);
  const retired = { bootId: last.bootId, sequence: last.sequence };
  return { ...next, earlierBoots: [retired, ...others].slice(0, BOOTS_REMEMBERED) };
}
