import { write } from "@/lib/server/changes/write";
import { routes } from "@/lib/server/http/context";
import { addDemo, demoIsPresent } from "./add";
import { removeDemo } from "./remove";

export const demo = routes.demo.router({
  status: routes.demo.status.handler(async ({ context }) => ({ present: await demoIsPresent(context.app.db) })),
  add: routes.demo.add.handler(({ context }) => addDemo(context)),
  remove: routes.demo.remove.handler(({ context }) => write(context, removeDemo)),
});
