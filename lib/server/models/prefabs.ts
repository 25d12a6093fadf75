import { isDeepStrictEqual } from "node:util";
import type { Layout, ModelDetail, SeenPrefab } from "@/lib/api/contract/models";
import type { Receipt } from "@/lib/api/contract/base";
import { write, type Writer } from "@/lib/server/core/changes/write";
import type { Tx, WriteTx } from "@/lib/server/core/database/database";
import { Prisma } from "@/lib/server/core/database/generated/client";
import { conflict } from "@/lib/server/core/errors";
import { requireModel } from "@/lib/server/fleet/lookup";
import { judge } from "./publication";
import { prefabOf, readModel } from "./read";

type PrefabUpdate = Omit<SeenPrefab, "appearance"> & { appearance?: SeenPrefab["appearance"]; startingLayout?: Layout };

/** A prefab has one layout, so it has one model. */
export async function checkPrefabIsFree(tx: Tx, prefabPath: string, forId?: string): Promise<void> {
  const twin = await tx.vehicleModel.findFirst({ where: { prefabPath, removedAt: null } });
  if (twin && twin.id !== forId) throw conflict(`${prefabPath} is the prefab of ${twin.name} already.`, "path");
}

export async function linkPrefab(tx: WriteTx, id: string, { path, ...prefabContents }: SeenPrefab): Promise<void> {
  await checkPrefabIsFree(tx, path, id);
  await tx.vehicleModel.update({ where: { id }, data: { prefabPath: path, prefabContents } });
}

export async function setPrefab(writer: Writer, id: string, update: PrefabUpdate): Promise<ModelDetail> {
  const { path, offsets, startingLayout } = update;
  const judgement = startingLayout && (await judge(writer.store.db, startingLayout));
  await write(writer, async ({ tx }) => {
    const model = await requireModel(tx, id);
    const before = prefabOf(model);
    const isLinked = before?.path === path;
    const appearance = update.appearance ?? (isLinked ? before.appearance : null);
    const restarts = judgement && !model.publishedId && !isDeepStrictEqual(model.startingLayout, startingLayout);
    if (!restarts && isDeepStrictEqual(before, { path, offsets, appearance })) return { unchanged: "Nothing changed." };
    await linkPrefab(tx, id, { path, offsets, appearance });
    if (restarts)
      await tx.vehicleModel.update({ where: { id }, data: { startingLayout, startingVerdict: judgement.verdict } });
    return {
      action: "model.prefab",
      subjectId: id,
      summary: isLinked
        ? `Noted a change in ${path}, the prefab of ${model.name}.`
        : `Linked the model ${model.name} to ${path}.`,
      before: before && { path: before.path, ...before.offsets, shapeId: before.appearance?.shapeId },
      after: { path, ...offsets, shapeId: appearance?.shapeId },
    };
  });
  return readModel(writer.store.db, id, writer.caller);
}

export function unlinkPrefab(writer: Writer, id: string): Promise<Receipt> {
  return write(writer, async ({ tx }) => {
    const { name, prefabPath } = await requireModel(tx, id, { orRemoved: true });
    if (prefabPath === null) return { unchanged: `${name} has no prefab.` };
    await tx.vehicleModel.update({ where: { id }, data: { prefabPath: null, prefabContents: Prisma.DbNull } });
    const summary = `Unlinked the model ${name} from ${prefabPath}.`;
    return { action: "model.prefab", subjectId: id, summary, before: { path: prefabPath } };
  });
}
