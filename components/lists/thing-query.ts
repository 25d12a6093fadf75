import type { QueryFunction, QueryKey } from "@tanstack/react-query";
import type { Queries } from "@/lib/api/client";
import type { Named, VehicleRef } from "@/lib/api/contract/refs";

export type Kind = "character" | "vehicle" | "group" | "model";

interface ThingQuery {
  queryKey: QueryKey;
  queryFn: QueryFunction<Named | VehicleRef>;
}

/** Reads a thing of any kind, for its name. */
export function thingQuery(queries: Queries, kind: Kind, id: string): ThingQuery {
  return queries[`${kind}s`].get.queryOptions({ input: { id } });
}

/** What a page's pickers need for their first paint. */
export function thingQueries(queries: Queries, ids: Partial<Record<Kind, string>>): ThingQuery[] {
  return Object.entries(ids).flatMap(([kind, id]) => (id ? [thingQuery(queries, kind as Kind, id)] : []));
}
