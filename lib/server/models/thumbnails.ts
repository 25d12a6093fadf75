import type { Layout } from "@/lib/api/contract/models";
import type { Tx } from "@/lib/server/core/database/database";
import type { VehicleModel } from "@/lib/server/core/database/generated/client";
import { notFound } from "@/lib/server/core/errors";
import { requireModel } from "@/lib/server/fleet/lookup";
import { routes } from "@/lib/server/http/context";
import { fileResponse } from "./file-response";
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

export const thumbnail = routes.models.thumbnail.handler(async ({ input, context: { app } }) => {
  const model = await requireModel(app.db, input.id, { orRemoved: true });
  const where = { modelId: model.id };
  const version = thumbnailVersion(model.publishedId, (model.startingLayout as Layout | null)?.appearance);
  let stored = await app.db.modelThumbnail.findUnique({ where });
  if (stored?.version !== version) {
    const drawn = { version, png: await draw(app.db, model) };
    stored = await app.db.modelThumbnail.upsert({ where, create: { ...where, ...drawn }, update: drawn });
  }
  return fileResponse(stored.png, "image/png", { immutable: input.version === version });
});
