import { bulkExtend, bulkGive, bulkRevoke } from "@/lib/server/fleet/bulk";
import { listGrants } from "@/lib/server/fleet/grant-list";
import { createGrant, editGrant, revokeGrant, updateGrant } from "@/lib/server/fleet/grants";
import { routes } from "@/lib/server/http/context";
import { previewHandler, writeHandler } from "@/lib/server/http/preview-handlers";

export const grants = routes.grants.router({
  list: routes.grants.list.handler(({ input, context }) => listGrants(context.store.db, input)),
  create: routes.grants.create.handler(({ input, context }) => createGrant(context, input)),

  previewUpdate: routes.grants.previewUpdate.handler(previewHandler(editGrant)),
  update: routes.grants.update.handler(({ input, context }) => updateGrant(context, input)),

  previewRevoke: routes.grants.previewRevoke.handler(previewHandler(revokeGrant)),
  revoke: routes.grants.revoke.handler(writeHandler(revokeGrant)),

  bulkGive: routes.grants.bulkGive.handler(({ input, context }) => bulkGive(context, input)),
  bulkExtend: routes.grants.bulkExtend.handler(({ input, context }) => bulkExtend(context, input)),
  bulkRevoke: routes.grants.bulkRevoke.handler(({ input, context }) => bulkRevoke(context, input)),
});
