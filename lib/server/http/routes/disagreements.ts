import { write } from "@/lib/server/core/changes/write";
import { listDisagreements } from "@/lib/server/hosts/disagreements/list";
import { keepMotorpoolsSide, takeGamesSide } from "@/lib/server/hosts/disagreements/settle";
import { routes } from "@/lib/server/http/context";
import { previewHandler, writeHandler } from "@/lib/server/http/preview-handlers";

export const disagreements = routes.disagreements.router({
  list: routes.disagreements.list.handler(({ input, context }) => listDisagreements(context.store.db, input)),
  previewAccept: routes.disagreements.previewAccept.handler(previewHandler(takeGamesSide)),
  accept: routes.disagreements.accept.handler(writeHandler(takeGamesSide)),
  keep: routes.disagreements.keep.handler(({ input, context }) =>
    write(context, (change) => keepMotorpoolsSide(change, input)),
  ),
});
