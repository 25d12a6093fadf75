import { keepPreviousData, useQuery, type QueryKey, type UseQueryOptions } from "@tanstack/react-query";
import { useState } from "react";

interface Search<Data> {
  data: Data | undefined;
  error: Error | null;
  /** The data does not answer what is typed now. */
  isStale: boolean;
}

/**
 * Searches at every key, with no pause. One request runs at a time, and the next takes whatever has been typed by then,
 * so a slow server is never given a queue.
 */
export function useSearch<Data, Key extends QueryKey>(
  typed: string,
  optionsFor: (search: string) => UseQueryOptions<Data, Error, Data, Key>,
): Search<Data> {
  const [search, setSearch] = useState(typed);
  const query = useQuery({ ...optionsFor(search), placeholderData: keepPreviousData });
  if (search !== typed && !query.isFetching) setSearch(typed);
  return {
    data: query.data,
    error: query.error,
    isStale: search !== typed || query.isPlaceholderData || query.isPending,
  };
}
