import type { Layout } from "@/lib/api/contract/models";
import type { Tx } from "@/lib/server/core/database/database";
import type { ModelThumbnail, VehicleModel } from "@/lib/server/core/database/generated/client";
import { notFound } from "@/lib/server/core/errors";
import { requireModel } from "@/lib/server/fleet/lookup";
import { onMeshThread } from "./mesh-thread";
import { layoutOf, thumbnailVersion } from "./read";
import { shapeOf } from "./shapes";

async function draw(tx: Tx, { name, publishedId, startingLayout }: VehicleModel): Promise<Uint8Array<ArrayBuffer>> {
  const revision = publishedId && (await tx.layoutRevision.findUnique({ where: { id: publishedId } }));
  const layout = revision ? layoutOf(revision) : (startingLayout as Layout | null);
  if (!layout) throw notFound(`${name} has no shape to draw yet.`);
  const glb = await shapeOf(tx, layout);
  const png = await onMeshThread((worker) => worker.drawThumbnail(layout.appearance, glb));
  return new Uint8Array(png);
}

/** Drawn when it is first asked for, and again once the layout has changed. */
export async function readThumbnail(tx: Tx, id: string): Promise<ModelThumbnail> {
  const model = await requireModel(tx, id, { orRemoved: true });
  const where = { modelId: model.id };
  const version = thumbnailVersion(model.publishedId, (model.startingLayout as Layout | null)?.appearance);
  let stored = await tx.modelThumbnail.findUnique({ where });
  if (stored?.version !== version) {
    const drawn = { version, png: await draw(tx, model) };
    stored = await tx.modelThumbnail.upsert({ where, create: { ...where, ...drawn }, update: drawn });
  }
  return stored;
}
