import { write } from "@/lib/server/core/changes/write";
import { addMembers, createGroup, listGroups, readGroup, removeMembers, updateGroup } from "@/lib/server/fleet/groups";
import { applying, previewing } from "@/lib/server/fleet/previews/preview";
import { removeGroup } from "@/lib/server/fleet/removals";
import { restoreGroup } from "@/lib/server/fleet/restore";
import { routes } from "@/lib/server/http/context";

export const groups = routes.groups.router({
  list: routes.groups.list.handler(({ input, context }) => listGroups(context.store.db, input)),
  get: routes.groups.get.handler(({ input, context }) => readGroup(context.store.db, input.id)),
  create: routes.groups.create.handler(({ input, context }) => createGroup(context, input)),
  update: routes.groups.update.handler(({ input, context }) => updateGroup(context, input)),
  addMembers: routes.groups.addMembers.handler(({ input, context }) =>
    write(context, (change) => addMembers(change, input)),
  ),

  previewRemoveMembers: routes.groups.previewRemoveMembers.handler(previewing(removeMembers)),
  removeMembers: routes.groups.removeMembers.handler(applying(removeMembers)),

  previewRemove: routes.groups.previewRemove.handler(previewing(removeGroup)),
  remove: routes.groups.remove.handler(applying(removeGroup)),

  previewRestore: routes.groups.previewRestore.handler(previewing(restoreGroup)),
  restore: routes.groups.restore.handler(applying(restoreGroup)),
});
