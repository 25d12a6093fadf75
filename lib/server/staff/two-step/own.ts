// What staff do to their own second step.
import type { Receipt } from "@/lib/api/contract/base";
import type { Caller, CallingWriter } from "@/lib/server/core/caller";
import { write } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { conflict, invalid } from "@/lib/server/core/errors";
import { signedInUserId } from "@/lib/server/staff/identify";
import { hasTwoStep, passSecondStep } from "./check";
import { newAppKey, newRecoveryCodes, stepOf } from "./codes";

const IS_OFF = "Two-step sign-in is off.";

export async function newKey(tx: Tx, caller: Caller): Promise<{ key: string; uri: string }> {
  return newAppKey((await tx.user.findUniqueOrThrow({ where: { id: signedInUserId(caller) } })).email);
}

/** The code shows that the app has the key. Other sessions end, since they never passed this step. */
export async function turnOn(writer: CallingWriter, key: string, code: string): Promise<{ recoveryCodes: string[] }> {
  const userId = signedInUserId(writer.caller);
  const lastStep = stepOf(key, code);
  if (lastStep === null)
    throw invalid({
      code: "That code is not right. If the next fails too, check the phone’s and the server’s clocks.",
    });
  const { recoveryCodes, recoveryHashes } = newRecoveryCodes();
  await write(writer, async ({ tx, actor }) => {
    if (await hasTwoStep(tx, userId)) throw conflict("Two-step sign-in is on already.");
    await tx.authenticator.create({ data: { userId, key, lastStep, recoveryHashes } });
    await tx.session.deleteMany({ where: { userId, id: { not: writer.caller.sessionId } } });
    return {
      action: "staff.turn-on-two-step",
      subjectId: userId,
      summary: `${actor.name} turned two-step sign-in on.`,
    };
  });
  return { recoveryCodes };
}

/** Allowed where it is required too, as the way to move to another phone. */
export async function turnOff(writer: CallingWriter, code: string): Promise<Receipt> {
  const userId = await confirm(writer, code);
  return write(writer, async ({ tx, actor }) => {
    if ((await tx.authenticator.deleteMany({ where: { userId } })).count === 0) return { unchanged: IS_OFF };
    const summary = `${actor.name} turned two-step sign-in off.`;
    return { action: "staff.turn-off-two-step", subjectId: userId, summary };
  });
}

export async function replaceRecoveryCodes(writer: CallingWriter, code: string): Promise<{ recoveryCodes: string[] }> {
  const userId = await confirm(writer, code);
  const { recoveryCodes, recoveryHashes } = newRecoveryCodes();
  await write(writer, async ({ tx, actor }) => {
    const { count } = await tx.authenticator.updateMany({ where: { userId }, data: { recoveryHashes } });
    if (count === 0) throw conflict(IS_OFF);
    const summary = `${actor.name} replaced their recovery codes.`;
    return { action: "staff.replace-recovery-codes", subjectId: userId, summary };
  });
  return { recoveryCodes };
}

/** A page that was left open is not enough to weaken the second step. */
async function confirm({ store, caller }: CallingWriter, code: string): Promise<string> {
  const id = signedInUserId(caller);
  await passSecondStep(store, { id, name: caller.name }, code);
  return id;
}
