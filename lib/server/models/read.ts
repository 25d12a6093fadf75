import { createHash } from "node:crypto";
import { API_PREFIX } from "@/lib/api/connect";
import type { Page } from "@/lib/api/contract/base";
import type { Draft, Layout, Model, ModelDetail, SeenPrefab } from "@/lib/api/contract/models";
import { differingOffsets } from "@/lib/layout/differences";
import type { OffsetOverrides, Offsets } from "@/lib/vehicle/offsets";
import { VERDICTS } from "@/lib/layout/verdict";
import type { Actor } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { LayoutRevision, VehicleModel } from "@/lib/server/core/database/generated/client";
import { readPage } from "@/lib/server/core/database/keyset";
import { matchesSearch } from "@/lib/server/core/database/search";
import {
  asText,
  coalesce,
  columnsOf,
  computed,
  count,
  iso,
  isTrue,
  object,
  pick,
  select,
  subquery,
  type Columns,
} from "@/lib/server/core/database/select";
import { all, sql } from "@/lib/server/core/database/sql";
import { archivable, isRemoved } from "@/lib/server/fleet/columns";
import { requireModel } from "@/lib/server/fleet/lookup";

const m = columnsOf("VehicleModel", "m");
const r = columnsOf("LayoutRevision", "r");
const d = columnsOf("LayoutDraft", "d");

/** Of the revision `r`. */
export const REVISION_COLUMNS = {
  ...pick(r, "number", "note", "author", "problems"),
  verdict: asText(r.verdict),
  createdAt: iso(r.createdAt),
};

/** The command line has no id, and so has one draft for whoever runs it. */
export function drafterOf(caller: Actor): string {
  return caller.id ?? "";
}

type ModelRow = Omit<Model, "thumbnailUrl" | "prefabDiffers"> & {
  publishedId: string | null;
  startingAppearance: unknown;
  publishedOffsets: Offsets | null;
  prefabOffsets: OffsetOverrides | null;
};

function columns(caller: Actor): Columns<ModelRow> {
  const draft = sql`FROM "LayoutDraft" d WHERE ${d.modelId} = ${m.id} AND ${d.staffId} = ${drafterOf(caller)}`;
  const published = sql`FROM "LayoutRevision" r WHERE ${r.id} = ${m.publishedId}`;
  return {
    ...pick(m, "id", "name", "publishedId", "prefabPath"),
    ...archivable(m),
    published: subquery(object(REVISION_COLUMNS), published),
    vehicleCount: count(sql`FROM "Vehicle" WHERE "modelId" = ${m.id} AND "removedAt" IS NULL`),
    hasDraft: isTrue(sql`EXISTS (SELECT ${draft})`),
    unpublishedVerdict: asText(coalesce(subquery(d.verdict, draft), m.startingVerdict)),
    // The schema does not know what is inside a JSON column.
    startingAppearance: computed(sql`${m.startingLayout} -> 'appearance'`),
    prefabOffsets: computed(sql`${m.prefabContents} -> 'offsets'`),
    publishedOffsets: computed(subquery(r.offsets, published)),
  };
}

/** Names the layout that a model's thumbnail shows. */
export function thumbnailVersion(publishedId: string | null, startingAppearance: unknown): string {
  return (
    publishedId ??
    createHash("sha256")
      .update(JSON.stringify(startingAppearance ?? null))
      .digest("hex")
      .slice(0, 16)
  );
}

function toModel(row: ModelRow): Model {
  const url = `${API_PREFIX}/models/${encodeURIComponent(row.id)}/thumbnail?version=${thumbnailVersion(row.publishedId, row.startingAppearance)}`;
  const { publishedOffsets, prefabOffsets } = row;
  return {
    ...row,
    thumbnailUrl: row.published || row.startingAppearance ? url : null,
    prefabDiffers: Boolean(
      publishedOffsets && prefabOffsets && differingOffsets(publishedOffsets, prefabOffsets).length > 0,
    ),
  };
}

export function layoutOf({ shapeId, calibration, body, scale, offsets }: LayoutRevision): Layout {
  return { appearance: { shapeId, calibration, body, ...(scale && { scale }) }, offsets } as unknown as Layout;
}

export function prefabOf({ prefabPath, prefabContents }: VehicleModel): SeenPrefab | null {
  return prefabPath === null ? null : { path: prefabPath, ...(prefabContents as unknown as Omit<SeenPrefab, "path">) };
}

export async function listModels(
  tx: Tx,
  caller: Actor,
  input: { status?: string; search?: string; cursor?: string; limit: number },
): Promise<Page<Model>> {
  const { status, search } = input;
  const verdict = VERDICTS.find((verdict) => verdict === status);
  const page = await readPage(tx, {
    ...input,
    select: columns(caller),
    from: sql`"VehicleModel" m`,
    where: all(
      isRemoved(m, status === "removed"),
      matchesSearch(m.search, search),
      status === "unpublished" && sql`m."publishedId" IS NULL`,
      verdict && sql`(SELECT verdict::text FROM "LayoutRevision" WHERE id = m."publishedId") = ${verdict}`,
    ),
    sort: [
      ["m.search", "text"],
      ["m.id", "text"],
    ],
  });
  return { ...page, items: page.items.map(toModel) };
}

export async function readModel(tx: Tx, id: string, caller: Actor): Promise<ModelDetail> {
  const model = await requireModel(tx, id, { orRemoved: true });
  const [row] = await select(tx, columns(caller), sql`FROM "VehicleModel" m WHERE m.id = ${id}`);
  const revision = row!.publishedId && (await tx.layoutRevision.findUnique({ where: { id: row!.publishedId } }));
  const draft = await tx.layoutDraft.findFirst({ where: { modelId: id, staffId: drafterOf(caller) } });
  return {
    ...toModel(row!),
    layout: revision ? layoutOf(revision) : null,
    startingLayout: model.startingLayout as Layout | null,
    prefab: prefabOf(model),
    draft: draft as Draft | null,
  };
}
