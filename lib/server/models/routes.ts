import { checkVersion, describeName } from "@/lib/server/core/changes/versions";
import { write } from "@/lib/server/core/changes/write";
import { searchText } from "@/lib/server/core/database/search";
import { conflict } from "@/lib/server/core/errors";
import { restoration } from "@/lib/server/fleet/demo-rows";
import { requireModel } from "@/lib/server/fleet/lookup";
import { counted } from "@/lib/server/fleet/wording";
import { routes } from "@/lib/server/http/context";
import { discardDraft, saveDraft } from "./drafts";
import { overrides } from "./overrides";
import { checkPrefabIsFree, linkPrefab, setPrefab, unlinkPrefab } from "./prefabs";
import { judge, previewPublish } from "./publication";
import { list, readModel } from "./read";
import { publish, restoreRevision, revision, revisions } from "./revisions";
import { addModel, checkNameIsFree, removeModels, touchVehiclesOf } from "./rows";
import { shape, uploadShape } from "./shapes";
import { thumbnail } from "./thumbnails";

export const models = routes.models.router({
  list,
  thumbnail,
  overrides,
  saveDraft,
  discardDraft,
  revisions,
  revision,
  previewPublish,
  publish,
  restoreRevision,
  uploadShape,
  shape,

  get: routes.models.get.handler(({ input, context: { app, caller } }) => readModel(app.db, input.id, caller)),

  create: routes.models.create.handler(async ({ input, context }) => {
    const { name, startingLayout, prefab } = input;
    const id = crypto.randomUUID();
    const judgement = startingLayout && (await judge(context.app.db, startingLayout));
    await write(context, async (change) => {
      await addModel(change, { id, name, startingLayout, startingVerdict: judgement?.verdict });
      if (prefab) await linkPrefab(change.tx, id, prefab);
      return { action: "model.create", subjectId: id, summary: `Added the model ${name}.`, after: { name } };
    });
    return readModel(context.app.db, id, context.caller);
  }),

  update: routes.models.update.handler(async ({ input: { id, name, version }, context }) => {
    await write(context, async (change) => {
      const row = await requireModel(change.tx, id);
      await checkVersion(change.tx, "VehicleModel", {
        version,
        row,
        wanted: { name },
        read: () => readModel(change.tx, id, context.caller),
        describe: describeName,
      });
      const before = { name: row.name };
      if (name === before.name) return { unchanged: "Nothing changed." };
      await checkNameIsFree(change.tx, name, id);
      await change.tx.vehicleModel.update({ where: { id }, data: { name, search: searchText(name) } });
      await touchVehiclesOf(change, id);
      const summary = `Renamed the model ${before.name} to ${name}.`;
      return { action: "model.update", subjectId: id, summary, before, after: { name } };
    });
    return readModel(context.app.db, id, context.caller);
  }),

  setPrefab: routes.models.setPrefab.handler(async ({ input: { id, ...prefab }, context }) => {
    await setPrefab(context, id, prefab);
    return readModel(context.app.db, id, context.caller);
  }),

  unlinkPrefab: routes.models.unlinkPrefab.handler(({ input, context }) => unlinkPrefab(context, input.id)),

  remove: routes.models.remove.handler(({ input: { id, reason }, context }) =>
    write(context, async (change) => {
      const { name, removedAt } = await requireModel(change.tx, id, { orRemoved: true });
      if (removedAt) return { unchanged: `${name} was removed already.` };
      const vehicles = await change.tx.vehicle.count({ where: { modelId: id, removedAt: null } });
      if (vehicles > 0) {
        throw conflict(`${name} is the model of ${counted(vehicles, "vehicle")}. It can be removed once it has none.`);
      }
      await removeModels(change, [id]);
      return { action: "model.remove", subjectId: id, summary: `Removed the model ${name}.`, reason, before: { name } };
    }),
  ),

  restore: routes.models.restore.handler(({ input: { id }, context }) =>
    write(context, async ({ tx }) => {
      const { name, removedAt, prefabPath } = await requireModel(tx, id, { orRemoved: true });
      if (!removedAt) return { unchanged: `${name} has not been removed.` };
      await checkNameIsFree(tx, name);
      if (prefabPath) await checkPrefabIsFree(tx, prefabPath, id);
      await tx.vehicleModel.update({ where: { id }, data: await restoration(tx) });
      return { action: "model.restore", subjectId: id, summary: `Restored the model ${name}.`, after: { name } };
    }),
  ),
});
