import {
  keepPreviousData,
  useInfiniteQuery,
  type InfiniteData,
  type QueryFunction,
  type QueryKey,
  type UseInfiniteQueryOptions,
  type UseInfiniteQueryResult,
} from "@tanstack/react-query";
import { useRef } from "react";
import { refreshPages, type Cursor, type LoadedPage } from "./refresh-pages";

/** No change marks the moment at which a grant expires, so a list also asks again now and then. */
export const EXPIRY_CHECK_MS = 60_000;

export type PagedQuery<Page> = UseInfiniteQueryResult<InfiniteData<Page, Cursor>> & {
  /** Tells it the first and the last row that are drawn. Until then a refresh loads every page. */
  onDrawn: (first: unknown, last: unknown) => void;
};

/** A paged list that keeps its rows in view while those of a new search load, and refreshes only what is near the view. */
export function usePaged<Page extends LoadedPage<unknown>>(
  options: UseInfiniteQueryOptions<Page, Error, InfiniteData<Page, Cursor>, QueryKey, Cursor>,
): PagedQuery<Page> {
  const nearView = useRef<[number, number]>([0, Infinity]);
  const load = options.queryFn as QueryFunction<Page, QueryKey, Cursor>;
  const query = useInfiniteQuery({
    placeholderData: keepPreviousData,
    refetchInterval: EXPIRY_CHECK_MS,
    ...options,
    // This option wraps the loading of all pages, though its type speaks of one.
    persister(loadAll, context, { state }) {
      const before = state.data as InfiniteData<Page, Cursor> | undefined;
      if (!before || state.fetchMeta?.fetchMore) return loadAll(context as never);
      const loadOne = async (pageParam: Cursor): Promise<Page> => load({ ...context, pageParam, direction: "forward" });
      return refreshPages(before, nearView.current, loadOne) as never;
    },
  });

  function onDrawn(firstRow: unknown, lastRow: unknown): void {
    const pages = query.data?.pages ?? [];
    const pageOf = (row: unknown): number => pages.findIndex(({ items }) => items.includes(row));
    const [first, last] = [pageOf(firstRow), pageOf(lastRow)];
    nearView.current = [first - 1, last + 1];
    if (query.isFetching || query.isError || query.isPlaceholderData) return;
    if (pages.slice(first, last + 1).some(({ isStale }) => isStale)) void query.refetch({ cancelRefetch: false });
  }

  return { ...query, onDrawn };
}
