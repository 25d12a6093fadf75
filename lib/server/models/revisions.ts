import { isDeepStrictEqual } from "node:util";
import { ORPCError } from "@orpc/server";
import {
  layoutSchema,
  type Layout,
  type ModelDetail,
  type PublicationPreview,
  type Revision,
} from "@/lib/api/contract/models";
import type { Page } from "@/lib/api/contract/base";
import { checkFingerprint } from "@/lib/server/fleet/previews/preview";
import { write, type Writer } from "@/lib/server/core/changes/write";
import type { Tx, WriteTx } from "@/lib/server/core/database/database";
import { Prisma, type LayoutRevision } from "@/lib/server/core/database/generated/client";
import { readPage } from "@/lib/server/core/database/keyset";
import { sql } from "@/lib/server/core/database/sql";
import { conflict, notFound } from "@/lib/server/core/errors";
import { requireModel } from "@/lib/server/fleet/lookup";
import { counted, vehicleName } from "@/lib/server/fleet/wording";
import { endDraftOf } from "./drafts";
import { judge, previewPublication, readModelInUse } from "./publication";
import { layoutOf, readModel, REVISION_COLUMNS } from "./read";
import { touchVehiclesOf } from "./rows";

interface NewRevision {
  modelId: string;
  layout: Layout;
  note: string;
  author: string;
}

/** Makes a layout the model's published one, whatever its checks say. Returns the revision's number. */
export async function addRevision(
  tx: WriteTx,
  revision: NewRevision,
  judgement?: Pick<Revision, "verdict" | "problems">,
): Promise<number> {
  const { layout, ...rest } = revision;
  const { appearance, offsets } = layout;
  const { modelId } = rest;
  const number = (await tx.layoutRevision.count({ where: { modelId } })) + 1;
  const { verdict, problems } = judgement ?? (await judge(tx, layout));
  const data = { ...rest, ...appearance, offsets, number, verdict, problems };
  const { id } = await tx.layoutRevision.create({ data });
  await tx.vehicleModel.update({
    where: { id: modelId },
    data: { publishedId: id, startingLayout: Prisma.DbNull, startingVerdict: null },
  });
  return number;
}

async function requireRevision(tx: Tx, modelId: string, number: number): Promise<LayoutRevision> {
  const { name } = await requireModel(tx, modelId, { orRemoved: true });
  const revision = await tx.layoutRevision.findUnique({ where: { modelId_number: { modelId, number } } });
  if (!revision) throw notFound(`${name} has no revision ${number}.`);
  return revision;
}

function checkIsNotStale(name: string, current: LayoutRevision | null, baseRevision: number): void {
  if (baseRevision === (current?.number ?? 0)) return;
  if (!current || baseRevision > current.number) {
    throw conflict(`${name} has no revision ${baseRevision} to start from.`, "baseRevision");
  }
  const message = `${current.author} has published revision ${current.number} of ${name} since you began, so nothing was overwritten.`;
  throw new ORPCError("STALE_REVISION", { status: 409, message, data: { revision: current.number } });
}

/** What publishing needs an acknowledgement of, as a sentence. */
function failureIn({ verdict, problems, failingVehicles }: PublicationPreview): string | undefined {
  if (verdict === "fail") return `This layout fails a check. ${problems[0]}`;
  const [first, ...others] = failingVehicles;
  if (!first) return;
  const who = `${vehicleName(first)}${others.length > 0 ? ` and ${counted(others.length, "other")}` : ""}`;
  return `With this layout, the overrides of ${who} fail a check. ${first.problems[0]}`;
}

function acknowledgement({ verdict, failingVehicles: { length } }: PublicationPreview): string {
  const failures = [
    verdict === "fail" && "it fails a check",
    length > 0 && `the overrides of ${counted(length, "vehicle")} now fail a check`,
  ].filter(Boolean);
  return failures.length > 0 ? `, acknowledging that ${failures.join(" and that ")}` : "";
}

interface Publication {
  id: string;
  layout: Layout;
  note: string;
  baseRevision: number;
  acknowledgeFailures: boolean;
  fingerprint?: string;
  /** The number of the revision that is being brought back. */
  restores?: number;
}

export async function publishLayout(writer: Writer, publication: Publication): Promise<ModelDetail> {
  const { id, layout, note, baseRevision, acknowledgeFailures, fingerprint, restores } = publication;
  const { store, caller } = writer;
  await requireModel(store.db, id);
  // The checks are slow, so they run before the write, and again inside it only if the model has changed since.
  const modelBefore = await readModelInUse(store.db, id);
  const effectBefore = await previewPublication(store.db, layout, modelBefore);

  await write(writer, async (change) => {
    const { tx } = change;
    const { name } = await requireModel(tx, id);
    const current = await tx.layoutRevision.findFirst({ where: { publishedAs: { id } } });
    checkIsNotStale(name, current, baseRevision);
    const model = await readModelInUse(tx, id);
    const effect = isDeepStrictEqual(model, modelBefore) ? effectBefore : await previewPublication(tx, layout, model);
    checkFingerprint(fingerprint, effect);
    if (effect.isPublished) return { unchanged: "That is the published layout already." };
    const failure = failureIn(effect);
    if (failure && !acknowledgeFailures) {
      throw conflict(`${failure} Mend it, or acknowledge the failure.`, "acknowledgeFailures");
    }

    const before = model.layout;
    const number = await addRevision(tx, { modelId: id, layout, note, author: caller.name }, effect);
    await endDraftOf(tx, id, caller, layout);
    const failingVehicles = effect.failingVehicles.map(vehicleName);
    const vehicles = counted(await touchVehiclesOf(change, id), "vehicle");
    const what = restores
      ? `Restored revision ${restores} of ${name} as revision ${number}`
      : `Published revision ${number} of ${name}`;
    return {
      action: "model.publish",
      subjectId: id,
      summary: `${what}, for ${vehicles}${acknowledgement(effect)}.`,
      reason: note,
      before: before && { revision: baseRevision, shapeId: before.appearance.shapeId, ...before.offsets },
      after: {
        revision: number,
        shapeId: layout.appearance.shapeId,
        ...layout.offsets,
        ...(failingVehicles.length > 0 && { failingVehicles }),
      },
    };
  });
  return readModel(store.db, id, caller);
}

export async function restoreRevision(
  writer: Writer,
  input: Omit<Publication, "layout" | "note"> & { number: number; note?: string },
): Promise<ModelDetail> {
  const { id, number } = input;
  const layout = layoutSchema.parse(layoutOf(await requireRevision(writer.store.db, id, number)));
  return publishLayout(writer, {
    ...input,
    layout,
    restores: number,
    note: input.note || `Restored revision ${number}.`,
  });
}

export async function readRevision(tx: Tx, id: string, number: number): Promise<Revision & { layout: Layout }> {
  const row = await requireRevision(tx, id, number);
  return { ...row, createdAt: row.createdAt.toISOString(), layout: layoutOf(row) };
}

export async function listRevisions(
  tx: Tx,
  id: string,
  paging: { cursor?: string; limit: number },
): Promise<Page<Revision>> {
  await requireModel(tx, id, { orRemoved: true });
  return readPage(tx, {
    ...paging,
    select: REVISION_COLUMNS,
    from: sql`"LayoutRevision" r`,
    where: sql`r."modelId" = ${id}`,
    sort: [
      ["r.number", "int"],
      ["r.id", "text"],
    ],
    direction: "desc",
  });
}
