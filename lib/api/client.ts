import { createTanstackQueryUtils } from "@orpc/tanstack-query";
import { connect } from "./connect";
import { IdempotencyKeys } from "./idempotency-keys";

export const idempotencyKeys = new IdempotencyKeys();

/** The API as the signed-in browser sees it. */
export const api = connect({ origin: () => window.location.origin, keys: idempotencyKeys });

/** Query, mutation and key options for every route: `useQuery(queries.vehicles.get.queryOptions({ input }))`. */
export const queries = createTanstackQueryUtils(api);
export type Queries = typeof queries;

interface PagedOptions<Input> {
  input: (cursor: string | undefined) => Input & { cursor?: string };
  initialPageParam: undefined;
  getNextPageParam: (page: { nextCursor: string | null }) => string | undefined;
}

/** Follows a list's cursor: `useInfiniteQuery(queries.vehicles.list.infiniteOptions(paged(filter)))`. */
export function paged<Input extends object>(input: Input): PagedOptions<Input> {
  return {
    input: (cursor) => (cursor === undefined ? input : { ...input, cursor }),
    initialPageParam: undefined,
    getNextPageParam: (page) => page.nextCursor ?? undefined,
  };
}
