// How far a host has come in either feed.
import type * as z from "zod";
import type { Db } from "@/lib/server/core/database/database";
import type { Host } from "@/lib/server/core/database/generated/client";
import { invalid } from "@/lib/server/core/errors";

export function encodeCursor(cursor: object): string {
  return Buffer.from(JSON.stringify(cursor)).toString("base64url");
}

export function decodeCursor<Cursor>(schema: z.ZodType<Cursor>, cursor: string): Cursor {
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw invalid({ cursor: "This is not a cursor that Motorpool gave out. Leave it out to start a new snapshot." });
  }
}

/** For the Game servers page. Only a last page counts, since a vehicle that changes again moves to a later one. */
export async function noteFetched(
  db: Db,
  host: Host,
  { epoch, number }: { epoch: string; number: number },
  { reset, more }: { reset: boolean; more: boolean },
): Promise<void> {
  if (more && !reset) return;
  const fetchedChange = more ? null : number;
  if (host.fetchedChange !== fetchedChange || host.fetchedEpoch !== epoch)
    await db.host.updateMany({ where: { id: host.id }, data: { fetchedChange, fetchedEpoch: epoch } });
}
