import {
  keepPreviousData,
  useInfiniteQuery,
  type InfiniteData,
  type QueryKey,
  type UseInfiniteQueryOptions,
  type UseInfiniteQueryResult,
} from "@tanstack/react-query";

/** No change marks the moment at which a grant expires, so a list also asks again now and then. */
export const EXPIRY_CHECK_MS = 60_000;

/** A paged list that keeps its rows in view while those of a new search load. */
export function usePaged<Page>(
  options: UseInfiniteQueryOptions<Page, Error, InfiniteData<Page, string | undefined>, QueryKey, string | undefined>,
): UseInfiniteQueryResult<InfiniteData<Page, string | undefined>> {
  return useInfiniteQuery({ ...options, placeholderData: keepPreviousData, refetchInterval: EXPIRY_CHECK_MS });
}
