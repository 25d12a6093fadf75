import { routes } from "@/lib/server/http/context";
import { fileResponse } from "@/lib/server/http/file-response";
import { discardDraft, saveDraft } from "@/lib/server/models/drafts";
import { createModel, removeModel, renameModel, restoreModel } from "@/lib/server/models/models";
import { listOverriding } from "@/lib/server/models/overrides";
import { setPrefab, unlinkPrefab } from "@/lib/server/models/prefabs";
import { previewPublish } from "@/lib/server/models/publication";
import { listModels, readModel } from "@/lib/server/models/read";
import { listRevisions, publishLayout, readRevision, restoreRevision } from "@/lib/server/models/revisions";
import { readShapeFile, uploadShape } from "@/lib/server/models/shapes";
import { readThumbnail } from "@/lib/server/models/thumbnails";

export const models = routes.models.router({
  list: routes.models.list.handler(({ input, context }) => listModels(context.store.db, context.caller, input)),
  get: routes.models.get.handler(({ input, context }) => readModel(context.store.db, input.id, context.caller)),
  create: routes.models.create.handler(({ input, context }) => createModel(context, input)),
  update: routes.models.update.handler(({ input, context }) => renameModel(context, input)),
  remove: routes.models.remove.handler(({ input, context }) => removeModel(context, input.id, input.reason)),
  restore: routes.models.restore.handler(({ input, context }) => restoreModel(context, input.id)),
  setPrefab: routes.models.setPrefab.handler(({ input: { id, ...prefab }, context }) => setPrefab(context, id, prefab)),
  unlinkPrefab: routes.models.unlinkPrefab.handler(({ input, context }) => unlinkPrefab(context, input.id)),
  overrides: routes.models.overrides.handler(({ input, context }) => listOverriding(context.store.db, input.id, input)),
  saveDraft: routes.models.saveDraft.handler(({ input: { id, expectedDraft, ...draft }, context }) =>
    saveDraft(context, id, draft, expectedDraft),
  ),
  discardDraft: routes.models.discardDraft.handler(({ input, context }) =>
    discardDraft(context, input.id, input.expectedDraft),
  ),
  revisions: routes.models.revisions.handler(({ input, context }) => listRevisions(context.store.db, input.id, input)),
  revision: routes.models.revision.handler(({ input, context }) =>
    readRevision(context.store.db, input.id, input.number),
  ),
  previewPublish: routes.models.previewPublish.handler(({ input, context }) =>
    previewPublish(context.store.db, input.id, input.layout),
  ),
  publish: routes.models.publish.handler(({ input, context }) => publishLayout(context, input)),
  restoreRevision: routes.models.restoreRevision.handler(({ input, context }) => restoreRevision(context, input)),
  uploadShape: routes.models.uploadShape.handler(({ input, context }) => uploadShape(context.store.db, input)),
  shape: routes.models.shape.handler(async ({ input, context }) =>
    fileResponse(await readShapeFile(context.store.db, input.id), "model/gltf-binary", { immutable: true }),
  ),
  thumbnail: routes.models.thumbnail.handler(async ({ input, context }) => {
    const { png, version } = await readThumbnail(context.store.db, input.id);
    return fileResponse(png, "image/png", { immutable: input.version === version });
  }),
});
