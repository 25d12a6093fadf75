import { previewRule } from "@/lib/server/hosts/desk/rules/preview";
import { listRules, setRule } from "@/lib/server/hosts/desk/rules/rules";
import { routes } from "@/lib/server/http/context";

export const rules = routes.rules.router({
  list: routes.rules.list.handler(({ input, context }) => listRules(context.app.desk, input.hostId)),
  preview: routes.rules.preview.handler(({ input, context }) => previewRule(context.app.desk, input)),
  set: routes.rules.set.handler(({ input, context }) => setRule(context, input)),
});
