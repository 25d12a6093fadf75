import { failedExitsOf, troubledModels } from "@/lib/server/hosts/recordings/model-exits";
import { readReplay, replayOfFinding } from "@/lib/server/hosts/recordings/replays";
import { routes } from "@/lib/server/http/context";

export const replays = routes.replays.router({
  ofFinding: routes.replays.ofFinding.handler(async ({ input, context }) => ({
    replay: await replayOfFinding(context.app.desk, input),
  })),
  get: routes.replays.get.handler(({ input, context }) => readReplay(context.app.desk, context.caller, input.id)),
  ofModel: routes.replays.ofModel.handler(async ({ input, context }) => ({
    items: await failedExitsOf(context.app.db, input.id, input.including),
  })),
  troubledModels: routes.replays.troubledModels.handler(async ({ context }) => ({
    items: await troubledModels(context.app.db, Date.now()),
  })),
});
