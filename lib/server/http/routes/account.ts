import { routes } from "@/lib/server/http/context";
import { readAccount } from "@/lib/server/staff/account";
import { unlinkAccount } from "@/lib/server/staff/providers/linked-accounts";
import { endSessions, listSessions } from "@/lib/server/staff/session-list";
import { newKey, replaceRecoveryCodes, turnOff, turnOn } from "@/lib/server/staff/two-step/own";

export const providers = routes.providers.router({
  list: routes.providers.list.handler(({ context }) => ({ items: context.app.providers.enabled })),
  begin: routes.providers.begin.handler(({ input, context }) =>
    context.app.providers.beginSignIn(context, input.provider, input.invitation),
  ),
  finish: routes.providers.finish.handler(async ({ input, context }) => ({
    outcome: await context.app.providers.finish(context, input),
  })),
});

export const account = routes.account.router({
  get: routes.account.get.handler(({ context }) =>
    readAccount(context.store.db, context.caller, context.app.providers.enabled),
  ),
  link: routes.account.link.handler(({ input, context }) => context.app.providers.beginLink(context, input.provider)),
  unlink: routes.account.unlink.handler(({ input, context }) =>
    unlinkAccount(context, input.provider, context.app.providers.enabled),
  ),

  newTwoStepKey: routes.account.newTwoStepKey.handler(({ context }) => newKey(context.store.db, context.caller)),
  turnOnTwoStep: routes.account.turnOnTwoStep.handler(({ input, context }) => turnOn(context, input.key, input.code)),
  turnOffTwoStep: routes.account.turnOffTwoStep.handler(({ input, context }) => turnOff(context, input.code)),
  replaceRecoveryCodes: routes.account.replaceRecoveryCodes.handler(({ input, context }) =>
    replaceRecoveryCodes(context, input.code),
  ),

  sessions: routes.account.sessions.handler(({ context }) => listSessions(context.store.db, context.caller)),
  endSession: routes.account.endSession.handler(({ input, context }) => endSessions(context, input.id)),
  endOtherSessions: routes.account.endOtherSessions.handler(({ context }) => endSessions(context)),
});
