import { requireModel } from "@/lib/server/fleet/lookup";
import { routes } from "@/lib/server/http/context";
import { drafterOf } from "./read";
import { checkShapeIsStored } from "./shapes";

export const saveDraft = routes.models.saveDraft.handler(
  async ({ input: { id, ...draft }, context: { app, caller } }) => {
    await requireModel(app.db, id);
    await checkShapeIsStored(app.db, draft.layout);
    const key = { modelId: id, staffId: drafterOf(caller) };
    await app.db.layoutDraft.upsert({ where: { modelId_staffId: key }, create: { ...key, ...draft }, update: draft });
  },
);

export const discardDraft = routes.models.discardDraft.handler(async ({ input: { id }, context: { app, caller } }) => {
  await requireModel(app.db, id, { orRemoved: true });
  await app.db.layoutDraft.deleteMany({ where: { modelId: id, staffId: drafterOf(caller) } });
});
