import { isTwoStepRequired } from "@/lib/server/core/accounts";
import { addDemo } from "@/lib/server/demo/add";
import { routes } from "@/lib/server/http/context";
import { createFirstAdmin, needsFirstAdmin } from "@/lib/server/staff/first-admin";
import { choosePassword, invitedUser } from "@/lib/server/staff/invitations";
import { readMe } from "@/lib/server/staff/sessions";
import {
  admitMember,
  inviteMember,
  removeMember,
  resetPassword,
  restoreMember,
  searchStaff,
  updateMember,
} from "@/lib/server/staff/staff";
import { createToken, listTokens, revokeToken } from "@/lib/server/staff/tokens";
import { requireTwoStep, resetTwoStep } from "@/lib/server/staff/two-step/admin";
import { hasTwoStep } from "@/lib/server/staff/two-step/check";

export const session = routes.session.router({
  get: routes.session.get.handler(({ context }) => readMe(context.store.db, context.caller)),
  signIn: routes.session.signIn.handler(({ input, context }) => context.app.sessions.signIn(context, input)),
  signOut: routes.session.signOut.handler(({ context }) => context.app.sessions.signOut(context).then(() => ({}))),
  changePassword: routes.session.changePassword.handler(({ input, context }) =>
    context.app.sessions.changePassword(context, input.currentPassword, input.password),
  ),
});

export const setup = routes.setup.router({
  status: routes.setup.status.handler(async ({ context }) => ({ needed: await needsFirstAdmin(context.store.db) })),
  complete: routes.setup.complete.handler(async ({ input, context }) => {
    const admin = await createFirstAdmin(context, input);
    if (input.demo) await addDemo({ ...context, caller: admin });
    return context.app.sessions.letIn(context, admin);
  }),
});

export const invitations = routes.invitations.router({
  read: routes.invitations.read.handler(async ({ input, context: { store } }) => {
    const user = await invitedUser(store.db, input.token);
    return { ...user, twoStep: await hasTwoStep(store.db, user.id) };
  }),
  accept: routes.invitations.accept.handler(async ({ input: { token, password, code }, context }) => {
    const user = await invitedUser(context.store.db, token);
    return context.app.sessions.letIn(context, user, code, () =>
      choosePassword({ ...context, caller: user }, token, password),
    );
  }),
});

export const staff = routes.staff.router({
  list: routes.staff.list.handler(async ({ input, context }) => ({
    items: await searchStaff(context.store.db, input.search, input.removed),
    twoStepRequired: await isTwoStepRequired(context.store.db),
  })),
  invite: routes.staff.invite.handler(({ input, context }) => inviteMember(context, input)),
  update: routes.staff.update.handler(({ input, context }) => updateMember(context, input)),
  resetPassword: routes.staff.resetPassword.handler(({ input, context }) => resetPassword(context, input.id)),
  resetTwoStep: routes.staff.resetTwoStep.handler(({ input, context }) => resetTwoStep(context, input.id)),
  requireTwoStep: routes.staff.requireTwoStep.handler(({ input, context }) => requireTwoStep(context, input.required)),
  remove: routes.staff.remove.handler(({ input, context }) => removeMember(context, input.id)),
  restore: routes.staff.restore.handler(({ input, context }) => restoreMember(context, input.id)),
  admit: routes.staff.admit.handler(({ input, context }) => admitMember(context, input)),
});

export const tokens = routes.tokens.router({
  list: routes.tokens.list.handler(({ context }) => listTokens(context.store.db, context.caller)),
  create: routes.tokens.create.handler(({ input, context }) => createToken(context, input)),
  revoke: routes.tokens.revoke.handler(({ input, context }) => revokeToken(context, input.id)),
});
