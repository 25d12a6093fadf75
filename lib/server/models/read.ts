import { API_PREFIX } from "@/lib/api/connect";
import type { Draft, Layout, Model, ModelDetail } from "@/lib/api/contract/models";
import { VERDICTS } from "@/lib/layout/verdict";
import type { Actor } from "@/lib/server/changes/write";
import type { Tx } from "@/lib/server/database/database";
import type { LayoutRevision } from "@/lib/server/database/generated/client";
import { readPage } from "@/lib/server/database/keyset";
import { matchesSearch } from "@/lib/server/database/search";
import { all, iso, sql, type Sql } from "@/lib/server/database/sql";
import { archivable, isRemoved } from "@/lib/server/fleet/columns";
import { requireModel } from "@/lib/server/fleet/lookup";
import { routes } from "@/lib/server/http/context";

/** Of the revision `r`. */
export const REVISION_COLUMNS = sql`r.number, r.note, r.author, r.verdict::text, r.problems, ${iso(`r."createdAt"`)} AS "createdAt"`;

/** The command line has no id, and so has one draft for whoever runs it. */
export function drafterOf(caller: Actor): string {
  return caller.id ?? "";
}

type ModelRow = Omit<Model, "thumbnailUrl"> & { publishedId: string | null; hasStartingLayout: boolean };

function columns(caller: Actor): Sql {
  const draft = sql`FROM "LayoutDraft" WHERE "modelId" = m.id AND "staffId" = ${drafterOf(caller)}`;
  return sql`m.id, m.name, ${archivable("m")}, m."publishedId", m."startingLayout" IS NOT NULL AS "hasStartingLayout",
    (SELECT to_json(shown) FROM (SELECT ${REVISION_COLUMNS} FROM "LayoutRevision" r WHERE r.id = m."publishedId") shown) AS published,
    (SELECT count(*)::int FROM "Vehicle" WHERE "modelId" = m.id AND "removedAt" IS NULL) AS "vehicleCount",
    EXISTS (SELECT ${draft}) AS "hasDraft",
    coalesce((SELECT verdict ${draft}), m."startingVerdict")::text AS "unpublishedVerdict"`;
}

/** Names the layout that a model's thumbnail shows. */
export function thumbnailVersion({ publishedId }: { publishedId: string | null }): string {
  return publishedId ?? "start";
}

function toModel(row: ModelRow): Model {
  const url = `${API_PREFIX}/models/${encodeURIComponent(row.id)}/thumbnail?version=${thumbnailVersion(row)}`;
  return { ...row, thumbnailUrl: row.published || row.hasStartingLayout ? url : null };
}

export function layoutOf({ shapeId, calibration, body, offsets }: LayoutRevision): Layout {
  return { appearance: { shapeId, calibration, body }, offsets } as unknown as Layout;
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
  const { startingLayout } = await requireModel(tx, id, { orRemoved: true });
  const [row] = await tx.$queryRaw<ModelRow[]>`SELECT ${columns(caller)} FROM "VehicleModel" m WHERE m.id = ${id}`;
  const revision = row!.publishedId && (await tx.layoutRevision.findUnique({ where: { id: row!.publishedId } }));
  const draft = await tx.layoutDraft.findFirst({ where: { modelId: id, staffId: drafterOf(caller) } });
  return {
    ...toModel(row!),
    layout: revision ? layoutOf(revision) : null,
    startingLayout: startingLayout as Layout | null,
    draft: draft as Draft | null,
  };
}
