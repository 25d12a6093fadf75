import { useQueryStates, type UseQueryStatesKeysMap, type Values } from "nuqs";
import { useDebounced } from "@/components/ui/use-debounced";

interface ListParams<Params> {
  /** For the controls. */
  params: Params;
  /** For the query: the same, but the search follows a moment behind the typing. */
  settled: Params;
  set: (change: Partial<Params>) => void;
  differsFrom: (others: Partial<Params>) => boolean;
}

/** A list's search, filters and order, kept in the address. */
export function useListParams<Parsers extends UseQueryStatesKeysMap>(parsers: Parsers): ListParams<Values<Parsers>> {
  const [params, setParams] = useQueryStates(parsers);
  const search = useDebounced(params.search);
  return {
    params,
    settled: { ...params, search },
    differsFrom: (others) => Object.entries(others).some(([name, value]) => params[name] !== value),
    set: (change) => void setParams(change),
  };
}
