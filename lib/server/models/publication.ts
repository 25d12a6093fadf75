// What publishing a layout would do, to the model and to the vehicles that override part of it.
import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { layoutSchema, type Layout, type PublicationPreview } from "@/lib/api/contract/models";
import type { OffsetOverrides } from "@/lib/vehicle/offsets";
import type { Tx } from "@/lib/server/core/database/database";
import { invalid } from "@/lib/server/core/errors";
import { requireModel } from "@/lib/server/fleet/lookup";
import type { Failure, Judgement } from "./judgement";
import { onMeshThread } from "./mesh-thread";
import { readOverriding, type Overriding } from "./overrides";
import { layoutOf } from "./read";
import { shapeOf } from "./shapes";

/** All that a publication's effect depends on, beside its layout. */
export interface ModelInUse {
  revision: number;
  layout: Layout | null;
  vehicleCount: number;
  overriding: Overriding[];
}

export async function readModelInUse(tx: Tx, id: string): Promise<ModelInUse> {
  const published = await tx.layoutRevision.findFirst({ where: { publishedAs: { id } } });
  return {
    revision: published?.number ?? 0,
    layout: published && layoutSchema.parse(layoutOf(published)),
    vehicleCount: await tx.vehicle.count({ where: { modelId: id, removedAt: null } }),
    overriding: await readOverriding(tx, id),
  };
}

export async function judge(tx: Tx, layout: Layout, overrides: OffsetOverrides[] = []): Promise<Judgement> {
  const glb = await shapeOf(tx, layout);
  return onMeshThread((worker) => worker.judgeLayout(layout, glb, overrides)).catch((error: Error) => {
    throw error.name === "ModelError" ? invalid({ "": error.message }) : error;
  });
}

/** A failure that a vehicle has already is not the publication's doing, unless it gets worse. */
function isNew({ id, amount }: Failure, before: Failure[] = []): boolean {
  return !before.some((old) => old.id === id && old.amount! >= amount!);
}

export async function previewPublication(tx: Tx, layout: Layout, model: ModelInUse): Promise<PublicationPreview> {
  const overrides = model.overriding.map((vehicle) => vehicle.overrides);
  const { verdict, problems, overrideFailures: after } = await judge(tx, layout, overrides);
  const anyFails = after.some((failures) => failures.length > 0);
  const before = anyFails && model.layout ? (await judge(tx, model.layout, overrides)).overrideFailures : [];
  const failingVehicles = model.overriding.flatMap((vehicle, index) => {
    const failures = after[index]!.filter((failure) => isNew(failure, before[index]));
    return failures.length > 0 ? [{ ...vehicle, problems: failures.map(({ message }) => message) }] : [];
  });
  const effect = {
    baseRevision: model.revision,
    isPublished: isDeepStrictEqual(model.layout, layout),
    verdict,
    problems,
    vehicleCount: model.vehicleCount,
    failingVehicles,
  };
  const fingerprint = createHash("sha256").update(JSON.stringify([layout, effect]));
  return { ...effect, fingerprint: fingerprint.digest("hex") };
}

export async function previewPublish(tx: Tx, id: string, layout: Layout): Promise<PublicationPreview> {
  await requireModel(tx, id);
  return previewPublication(tx, layout, await readModelInUse(tx, id));
}
