import { routes } from "@/lib/server/http/context";
import { listScenarios, readScenario, removeScenario, saveScenario } from "@/lib/server/scenarios/scenarios";

export const scenarios = routes.scenarios.router({
  list: routes.scenarios.list.handler(({ input, context }) => listScenarios(context.store.db, context.caller, input)),
  get: routes.scenarios.get.handler(({ input, context }) => readScenario(context.store.db, context.caller, input.id)),
  save: routes.scenarios.save.handler(({ input, context }) => saveScenario(context, input)),
  remove: routes.scenarios.remove.handler(({ input, context }) => removeScenario(context, input.id)),
});
