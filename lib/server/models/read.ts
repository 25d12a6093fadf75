import { createHash } from "node:crypto";
import { API_PREFIX } from "@/lib/api/connect";
import type { Draft, Layout, Model, ModelDetail, SeenPrefab } from "@/lib/api/contract/models";
import { differingOffsets } from "@/lib/layout/differences";
import type { OffsetOverrides, Offsets } from "@/lib/vehicle/offsets";
import { VERDICTS } from "@/lib/layout/verdict";
import type { Actor } from "@/lib/server/core/changes/write";
import type { Tx } from "@/lib/server/core/database/database";
import type { LayoutRevision, VehicleModel } from "@/lib/server/core/database/generated/client";
import { readPage } from "@/lib/server/core/database/keyset";
import { matchesSearch } from "@/lib/server/core/database/search";
import { all, iso, sql, type Sql } from "@/lib/server/core/database/sql";
import { archivable, isRemoved } from "@/lib/server/fleet/columns";
import { requireModel } from "@/lib/server/fleet/lookup";
import { routes } from "@/lib/server/http/context";

/** Of the revision `r`. */
export const REVISION_COLUMNS = sql`r.number, r.note, r.author, r.verdict::text, r.problems, ${iso(`r."createdAt"`)} AS "createdAt"`;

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

function columns(caller: Actor): Sql {
  const draft = sql`FROM "LayoutDraft" WHERE "modelId" = m.id AND "staffId" = ${drafterOf(caller)}`;
  return sql`m.id, m.name, ${archivable("m")}, m."publishedId", m."startingLayout" -> 'appearance' AS "startingAppearance",
    m."prefabPath", m."prefabContents" -> 'offsets' AS "prefabOffsets",
    (SELECT offsets FROM "LayoutRevision" WHERE id = m."publishedId") AS "publishedOffsets",
    (SELECT to_json(shown) FROM (SELECT ${REVISION_COLUMNS} FROM "LayoutRevision" r WHERE r.id = m."publishedId") shown) AS published,
    (SELECT count(*)::int FROM "Vehicle" WHERE "modelId" = m.id AND "removedAt" IS NULL) AS "vehicleCount",
    EXISTS (SELECT ${draft}) AS "hasDraft",
    coalesce((SELECT verdict ${draft}), m."startingVerdict")::text AS "unpublishedVerdict"`;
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

export const list = routes.models.list.handler(async ({ input, context: { app, caller } }) => {
  const { status, search } = input;
  const verdict = VERDICTS.find((verdict) => verdict === status);
  const page = await readPage<ModelRow>(app.db, {
    ...input,
    select: columns(caller),
    from: sql`"VehicleModel" m`,
    where: all(
      isRemoved("m", status === "removed"),
      matchesSearch(sql`m.search`, search),
      status === "unpublished" && sql`m."publishedId" IS NULL`,
      verdict && sql`(SELECT verdict::text FROM "LayoutRevision" WHERE id = m."publishedId") = ${verdict}`,
    ),
    sort: [
      ["m.search", "text"],
      ["m.id", "text"],
    ],
  });
  return { ...page, items: page.items.map(toModel) };
});

export async function readModel(tx: Tx, id: string, caller: Actor): Promise<ModelDetail> {
  const model = await requireModel(tx, id, { orRemoved: true });
  const [row] = await tx.$queryRaw<ModelRow[]>`SELECT ${columns(caller)} FROM "VehicleModel" m WHERE m.id = ${id}`;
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
