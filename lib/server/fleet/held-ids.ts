import type { Vehicle } from "@/lib/server/core/database/generated/client";
import { sql } from "@/lib/server/core/database/sql";

export type IdHolder = Pick<Vehicle, "demo" | "removedAt" | "removedIn" | "undoneIn">;

/**
 * A removed demo row gives up its id, as does a row of an undone import: the next vehicle or character to ask for it
 * starts afresh under it.
 */
export function holdsItsId({ demo, removedAt, removedIn, undoneIn }: IdHolder): boolean {
  return !(removedAt && (demo || undoneIn === removedIn));
}

/** The same in SQL. */
export const HOLDS_ITS_ID = sql`("removedAt" IS NULL OR NOT demo AND "undoneIn" IS DISTINCT FROM "removedIn")`;
