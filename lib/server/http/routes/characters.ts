import { createCharacter, listCharacters, readCharacter, updateCharacter } from "@/lib/server/fleet/characters";
import { removeCharacter, revokeEverything } from "@/lib/server/fleet/removals";
import { restoreCharacter } from "@/lib/server/fleet/restore";
import { routes } from "@/lib/server/http/context";
import { previewHandler, writeHandler } from "@/lib/server/http/preview-handlers";

export const characters = routes.characters.router({
  list: routes.characters.list.handler(({ input, context }) => listCharacters(context.store.db, input)),
  get: routes.characters.get.handler(({ input, context }) => readCharacter(context.store.db, input.id)),
  create: routes.characters.create.handler(({ input, context }) => createCharacter(context, input)),
  update: routes.characters.update.handler(({ input, context }) => updateCharacter(context, input)),

  previewRemove: routes.characters.previewRemove.handler(previewHandler(removeCharacter)),
  remove: routes.characters.remove.handler(writeHandler(removeCharacter)),

  previewRestore: routes.characters.previewRestore.handler(previewHandler(restoreCharacter)),
  restore: routes.characters.restore.handler(writeHandler(restoreCharacter)),

  previewRevokeEverything: routes.characters.previewRevokeEverything.handler(previewHandler(revokeEverything)),
  revokeEverything: routes.characters.revokeEverything.handler(writeHandler(revokeEverything)),
});
