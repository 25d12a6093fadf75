import {
  createHost,
  listHosts,
  removeHost,
  renameHost,
  replaceHostKey,
  revokeHostKey,
  setHostReadOnly,
} from "@/lib/server/hosts/registry";
import { routes } from "@/lib/server/http/context";

export const hosts = routes.hosts.router({
  list: routes.hosts.list.handler(({ input, context }) => listHosts(context.app.desk, input)),
  create: routes.hosts.create.handler(({ input, context }) => createHost(context, input)),
  rename: routes.hosts.rename.handler(({ input, context }) => renameHost(context, input)),
  setReadOnly: routes.hosts.setReadOnly.handler(({ input, context }) => setHostReadOnly(context, input)),
  replaceKey: routes.hosts.replaceKey.handler(({ input, context }) => replaceHostKey(context, input.id)),
  revokeKey: routes.hosts.revokeKey.handler(({ input, context }) => revokeHostKey(context, input.id, input.reason)),
  remove: routes.hosts.remove.handler(({ input, context }) => removeHost(context, input.id, input.reason)),
});
