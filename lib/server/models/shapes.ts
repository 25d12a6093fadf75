import { createHash } from "node:crypto";
import type { Layout } from "@/lib/api/contract/models";
import { ModelError } from "@/lib/formats/model/model-error";
import { validateShape } from "@/lib/formats/model/validate-shape";
import { executeUnaudited, type Tx } from "@/lib/server/core/database/database";
import { sql } from "@/lib/server/core/database/sql";
import { invalid, notFound, type ApiError } from "@/lib/server/core/errors";

/** How long a shape that nothing uses is kept, for the sake of an open page that may undo its way back to it. */
const UNUSED_SHAPE_DAYS = 7;

/** Returns the shape's id. The same bytes are stored once. */
export async function storeShape(tx: Tx, glb: Uint8Array): Promise<string> {
  validateShape(glb);
  const id = createHash("sha256").update(glb).digest("hex");
  const { count: renewed } = await tx.shape.updateMany({ where: { id }, data: { createdAt: new Date() } });
  if (!renewed) await tx.shape.createMany({ data: { id, bytes: new Uint8Array(glb) }, skipDuplicates: true });
  return id;
}

function missingShape(id: string): ApiError {
  return invalid({ shapeId: `No shape has the id ${id}. Bring the model's files again.` });
}

export async function checkShapeIsStored(tx: Tx, { appearance: { shapeId } }: Layout): Promise<void> {
  if (shapeId && (await tx.shape.count({ where: { id: shapeId } })) === 0) throw missingShape(shapeId);
}

/** The GLB of a layout's shape, or null if its vehicle is only boxes. */
export async function shapeOf(tx: Tx, { appearance: { shapeId } }: Layout): Promise<Uint8Array | null> {
  if (!shapeId) return null;
  const shape = await tx.shape.findUnique({ where: { id: shapeId } });
  if (!shape) throw missingShape(shapeId);
  return shape.bytes;
}

async function dropUnusedShapes(tx: Tx): Promise<void> {
  await executeUnaudited(
    tx,
    "Shape",
    (table) => sql`
    DELETE FROM ${table} s WHERE "createdAt" < now() - make_interval(days => ${UNUSED_SHAPE_DAYS}::int)
      AND NOT EXISTS (SELECT FROM "LayoutRevision" WHERE "shapeId" = s.id)
      AND NOT EXISTS (SELECT FROM "SavedScenario" WHERE s.id = ANY("shapeIds") AND "removedAt" IS NULL)
      AND NOT EXISTS (SELECT FROM "LayoutDraft" WHERE layout #>> '{appearance,shapeId}' = s.id)
      AND NOT EXISTS (SELECT FROM "VehicleModel" WHERE "startingLayout" #>> '{appearance,shapeId}' = s.id)`,
  );
}

export async function uploadShape(tx: Tx, file: Blob): Promise<{ id: string }> {
  const id = await storeShape(tx, new Uint8Array(await file.arrayBuffer())).catch((error: unknown) => {
    throw error instanceof ModelError ? invalid({ "": error.message }) : error;
  });
  await dropUnusedShapes(tx);
  return { id };
}

export async function readShapeFile(tx: Tx, id: string): Promise<Uint8Array<ArrayBuffer>> {
  const stored = await tx.shape.findUnique({ where: { id } });
  if (!stored) throw notFound(`No shape has the id “${id}”.`);
  return stored.bytes;
}
