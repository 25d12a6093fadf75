import { closeCall, seeCall } from "@/lib/server/hosts/desk/calls";
import { routes } from "@/lib/server/http/context";

export const calls = routes.calls.router({
  see: routes.calls.see.handler(({ input, context }) => seeCall(context.store, input.id)),
  close: routes.calls.close.handler(({ input, context }) => closeCall(context, context.app.desk, input)),
});
