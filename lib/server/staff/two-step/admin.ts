// What admins do to everyone's second step.
import type { Receipt } from "@/lib/api/contract/base";
import { isTwoStepRequired, setTwoStepRequired } from "@/lib/server/core/accounts";
import { write, type Writer } from "@/lib/server/core/changes/write";
import { conflict, notFound } from "@/lib/server/core/errors";
import { hasTwoStep } from "./check";

export function requireTwoStep(writer: Writer, required: boolean): Promise<Receipt> {
  return write(writer, async ({ tx, actor }) => {
    if (required === (await isTwoStepRequired(tx))) return { unchanged: "Nothing changed." };
    if (required && actor.id && !(await hasTwoStep(tx, actor.id)))
      throw conflict("Set up two-step sign-in on your own account page first.");
    await setTwoStepRequired(tx, required);
    return required
      ? { action: "staff.require-two-step", summary: "Required two-step sign-in of all staff." }
      : { action: "staff.stop-requiring-two-step", summary: "Stopped requiring two-step sign-in." };
  });
}

/** Sessions end too, since the lost phone may hold one. */
export function resetTwoStep(writer: Writer, userId: string): Promise<Receipt> {
  if (userId === writer.caller.id) throw conflict("Turn your own off on your account page, with a code.");
  return write(writer, async ({ tx }) => {
    const user = await tx.user.findUnique({ where: { id: userId } });
    if (!user) throw notFound("There is no such member of staff.");
    const { count } = await tx.authenticator.deleteMany({ where: { userId } });
    if (count === 0) return { unchanged: `${user.name} has no two-step sign-in.` };
    await tx.session.deleteMany({ where: { userId } });
    const summary = `Reset the two-step sign-in of ${user.name}.`;
    return { action: "staff.reset-two-step", subjectId: userId, summary };
  });
}
