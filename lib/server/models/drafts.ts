import { isDeepStrictEqual } from "node:util";
import { ORPCError } from "@orpc/server";
import { draftSchema, type Draft, type Layout } from "@/lib/api/contract/models";
import type { Actor, Writer } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import { requireModel } from "@/lib/server/fleet/lookup";
import { drafterOf } from "./read";
import { checkShapeIsStored } from "./shapes";

interface DraftKey {
  modelId: string;
  staffId: string;
}

/** Locks the model's row, since there may be no draft to lock. */
async function lockDraft(tx: Tx, key: DraftKey): Promise<Draft | null> {
  await tx.$queryRaw`SELECT id FROM "VehicleModel" WHERE id = ${key.modelId} FOR NO KEY UPDATE`;
  return draftSchema.nullable().parse(await tx.layoutDraft.findFirst({ where: key }));
}

/** A verdict is only a page's note on a draft. */
function isSame(a: Draft | null, b: Draft | null): boolean {
  return a?.baseRevision === b?.baseRevision && isDeepStrictEqual(a?.layout, b?.layout);
}

function replaceDraft(
  { store, caller }: Writer,
  modelId: string,
  draft: Draft | null,
  expected?: Draft | null,
): Promise<void> {
  const key = { modelId, staffId: drafterOf(caller) };
  return store.db.$transaction(async (tx) => {
    const stored = await lockDraft(tx, key);
    if (expected !== undefined && !isSame(stored, expected) && !isSame(stored, draft)) {
      const message = "Your draft has been changed elsewhere, so nothing was overwritten.";
      throw new ORPCError("STALE_DRAFT", { status: 409, message });
    }
    await tx.layoutDraft.deleteMany({ where: key });
    if (draft) await tx.layoutDraft.create({ data: { ...key, ...draft } });
  });
}

/** Any other draft holds work that was not published, perhaps from another tab. */
export async function endDraftOf(tx: Tx, modelId: string, caller: Actor, published: Layout): Promise<void> {
  const key = { modelId, staffId: drafterOf(caller) };
  const stored = await lockDraft(tx, key);
  if (isDeepStrictEqual(stored?.layout, published)) await tx.layoutDraft.deleteMany({ where: key });
}

export async function saveDraft(writer: Writer, id: string, draft: Draft, expectedDraft?: Draft | null): Promise<void> {
  await requireModel(writer.store.db, id);
  await checkShapeIsStored(writer.store.db, draft.layout);
  await replaceDraft(writer, id, draft, expectedDraft);
}

export async function discardDraft(writer: Writer, id: string, expectedDraft?: Draft | null): Promise<void> {
  await requireModel(writer.store.db, id, { orRemoved: true });
  await replaceDraft(writer, id, null, expectedDraft);
}
