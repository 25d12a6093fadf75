import { ORPCError } from "@orpc/server";
import type { Receipt } from "@/lib/api/contract/base";
import type { Preview, PreviewPage } from "@/lib/api/contract/previews";
import { describeEffect } from "./describe-effect";
import { effectOf, type Effect } from "./effect";
import { write, type Change, type Entry, type Unchanged, type Writer } from "@/lib/server/core/changes/write";

export type Outcome = (Entry | Unchanged) & Pick<Effect, "notes" | "details" | "withoutLossesOf">;
/** Makes a change's writes, and says what they were. */
type Mutation = (change: Change) => Promise<Outcome>;

class RolledBack extends Error {}

/** Runs in a transaction that is then rolled back, so a preview runs the same code as its write. */
export async function dryRun<Result>(
  { store, caller }: Writer,
  mutate: (change: Change) => Promise<Result>,
): Promise<Result> {
  let result!: Result;
  await write({ store, caller }, async (change) => {
    result = await mutate(change);
    throw new RolledBack();
  }).catch((error: unknown) => {
    if (!(error instanceof RolledBack)) throw error;
  });
  return result;
}

export function preview(writer: Writer, page: PreviewPage, mutate: Mutation): Promise<Preview> {
  return dryRun(writer, async (change) => describeOutcome(change, await mutate(change), page));
}

/** With a fingerprint, the change is kept only if its effect is the one that was previewed. */
export function writeAsPreviewed(writer: Writer, fingerprint: string | undefined, mutate: Mutation): Promise<Receipt> {
  return write(writer, async (change) => {
    const outcome = await mutate(change);
    if (fingerprint !== undefined) checkFingerprint(fingerprint, await describeOutcome(change, outcome));
    return outcome;
  });
}

/** The preview of what this change has just written. */
export async function describeOutcome(change: Change, outcome: Outcome, page?: PreviewPage): Promise<Preview> {
  const { notes, details, withoutLossesOf } = outcome;
  const effect: Effect =
    "unchanged" in outcome
      ? { ended: [], started: [], notes, details, unchanged: outcome.unchanged }
      : { ...(await effectOf(change)), notes, withoutLossesOf, details: [outcome.action, outcome.subjectId, details] };
  return describeEffect(change.tx, change.at, effect, page);
}

/** Call it inside `write()`, with the preview as it is now. */
export function checkFingerprint(expected: string | undefined, fresh: { fingerprint: string }): void {
  if (expected === undefined || expected === fresh.fingerprint) return;
  throw new ORPCError("CONFLICT", {
    message: "The effect is no longer the one that was previewed, so nothing was changed. Check the new preview.",
    data: { preview: fresh },
  });
}
