import { ORPCError } from "@orpc/server";
import { write } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { Authenticator } from "@/lib/server/core/database/generated/client";
import { invalid, tooMany } from "@/lib/server/core/errors";
import type { Store } from "@/lib/server/core/store";
import { hashRecoveryCode, stepOf } from "./codes";

const FREE_TRIES = 5;
const LONGEST_WAIT_MINUTES = 60;

interface Member {
  id: string;
  name: string;
}

export async function hasTwoStep(tx: Tx, userId: string): Promise<boolean> {
  return (await tx.authenticator.count({ where: { userId } })) > 0;
}

/** Passes someone who has no second step, or gives a right code, which it uses up. */
export async function passSecondStep(store: Store, { id, name }: Member, code: string | undefined): Promise<void> {
  if (!(await hasTwoStep(store.db, id))) return;
  if (code === undefined) {
    const message = "Send a code from your authenticator app, or a recovery code, as `code`.";
    throw new ORPCError("CODE_REQUIRED", { status: 401, message });
  }

  const { key, tries, recoveryHashes } = await countTry(store.db, id);
  const step = stepOf(key, code);
  const hash = hashRecoveryCode(code);
  const isRight =
    step === null
      ? recoveryHashes.includes(hash) && (await spendRecoveryCode(store, { id, name }, hash))
      : await spendStep(store.db, id, step);
  if (isRight) {
    await store.db.authenticator.updateMany({ where: { userId: id }, data: { tries: 0, lockedUntil: null } });
    return;
  }

  if (tries === FREE_TRIES) {
    const summary = `Someone who passed the first step of signing in as ${name} gave ${tries} wrong codes in a row.`;
    const caller = { id: null, name: "Motorpool" };
    await write({ store, caller }, async () => ({ action: "staff.wrong-codes", subjectId: id, summary }));
  }
  throw invalid({
    code: step === null ? "That code is not right." : "That code has been used. Wait for your app to show the next.",
  });
}

/**
 * A try is counted before it is made, and in the database, so that neither a burst nor another address or instance gains
 * anything. Only someone who has passed the first step gets this far, so a stranger cannot lock anyone out.
 */
async function countTry(tx: Tx, userId: string): Promise<Authenticator> {
  for (;;) {
    const seen = await tx.authenticator.findUnique({ where: { userId } });
    if (!seen) throw invalid({ code: "Two-step sign-in has just been turned off. Start again." });
    const seconds = Math.ceil(((seen.lockedUntil?.getTime() ?? 0) - Date.now()) / 1000);
    if (seconds > 0) throw tooMany(`Too many wrong codes. Try again in ${Math.ceil(seconds / 60)} min.`, seconds);

    const tries = seen.tries + 1;
    const minutes = Math.min(2 ** (tries - FREE_TRIES), LONGEST_WAIT_MINUTES);
    const lockedUntil = tries < FREE_TRIES ? null : new Date(Date.now() + minutes * 60_000);
    const where = { userId, tries: seen.tries };
    const { count } = await tx.authenticator.updateMany({ where, data: { tries, lockedUntil } });
    if (count > 0) return { ...seen, tries };
  }
}

async function spendStep(tx: Tx, userId: string, step: number): Promise<boolean> {
  const where = { userId, lastStep: { lt: step } };
  return (await tx.authenticator.updateMany({ where, data: { lastStep: step } })).count > 0;
}

async function spendRecoveryCode(store: Store, member: Member, hash: string): Promise<boolean> {
  const where = { userId: member.id };
  const { change } = await write({ store, caller: member }, async ({ tx }) => {
    const held = (await tx.authenticator.findUnique({ where }))?.recoveryHashes;
    if (!held?.includes(hash)) return { unchanged: "Another request has just used it." };
    const recoveryHashes = held.filter((other) => other !== hash);
    await tx.authenticator.update({ where, data: { recoveryHashes } });
    const summary = `${member.name} used a recovery code, and has ${recoveryHashes.length} left.`;
    return { action: "staff.use-recovery-code", subjectId: member.id, summary };
  });
  return change !== null;
}
