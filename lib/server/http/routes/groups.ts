import { write } from "@/lib/server/core/changes/write";
import { addMembers, createGroup, listGroups, readGroup, removeMembers, updateGroup } from "@/lib/server/fleet/groups";
import { removeGroup } from "@/lib/server/fleet/removals";
import { restoreGroup } from "@/lib/server/fleet/restore";
import { routes } from "@/lib/server/http/context";
import { previewHandler, writeHandler } from "@/lib/server/http/preview-handlers";

export const groups = routes.groups.router({
  list: routes.groups.list.handler(({ input, context }) => listGroups(context.store.db, input)),
  get: routes.groups.get.handler(({ input, context }) => readGroup(context.store.db, input.id)),
  create: routes.groups.create.handler(({ input, context }) => createGroup(context, input)),
  update: routes.groups.update.handler(({ input, context }) => updateGroup(context, input)),
  addMembers: routes.groups.addMembers.handler(({ input, context }) =>
    write(context, (change) => addMembers(change, input)),
  ),

  previewRemoveMembers: routes.groups.previewRemoveMembers.handler(previewHandler(removeMembers)),
  removeMembers: routes.groups.removeMembers.handler(writeHandler(removeMembers)),

  previewRemove: routes.groups.previewRemove.handler(previewHandler(removeGroup)),
  remove: routes.groups.remove.handler(writeHandler(removeGroup)),

  previewRestore: routes.groups.previewRestore.handler(previewHandler(restoreGroup)),
  restore: routes.groups.restore.handler(writeHandler(restoreGroup)),
});
