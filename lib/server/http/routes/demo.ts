import { writeAsPreviewed } from "@/lib/server/fleet/previews/preview";
import { routes } from "@/lib/server/http/context";
import { addDemo, demoIsPresent } from "@/lib/server/demo/add";
import { removeDemo } from "@/lib/server/demo/remove";
import { previewHandler } from "@/lib/server/http/preview-handlers";

export const demo = routes.demo.router({
  status: routes.demo.status.handler(async ({ context }) => ({ present: await demoIsPresent(context.app.db) })),
  add: routes.demo.add.handler(({ context }) => addDemo(context)),
  previewRemove: routes.demo.previewRemove.handler(previewHandler(removeDemo)),
  remove: routes.demo.remove.handler(({ input, context }) => writeAsPreviewed(context, input?.fingerprint, removeDemo)),
});
