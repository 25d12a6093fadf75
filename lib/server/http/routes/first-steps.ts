import { readFirstSteps, setFirstStepsHidden } from "@/lib/server/demo/first-steps";
import { routes } from "@/lib/server/http/context";

export const firstSteps = routes.firstSteps.router({
  get: routes.firstSteps.get.handler(({ context }) => readFirstSteps(context.app.desk)),
  setHidden: routes.firstSteps.setHidden.handler(({ input, context }) =>
    setFirstStepsHidden(context.app.desk, input.hidden),
  ),
});
