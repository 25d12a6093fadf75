import { useQueryStates, type UseQueryStatesKeysMap, type Values } from "nuqs";
import { useDebounced } from "@/components/ui/use-debounced";
import { SELECTION_PARAMS } from "./use-selection";

interface ListParams<Params> {
  /** For the controls. */
  params: Params;
  /** For the query: the same, but the search follows a moment behind the typing. */
  settled: Params;
  set: (change: Partial<Params>) => void;
  differsFrom: (others: Partial<Params>) => boolean;
}

/** A list's search, filters and order, kept in the address. Changing them drops the selection, which they would hide. */
export function useListParams<Parsers extends UseQueryStatesKeysMap>(parsers: Parsers): ListParams<Values<Parsers>> {
  const [params, setParams] = useQueryStates(parsers);
  const [, setSelection] = useQueryStates(SELECTION_PARAMS);
  const search = useDebounced(params.search);
  return {
    params,
    settled: { ...params, search },
    differsFrom: (others) => Object.entries(others).some(([name, value]) => params[name] !== value),
    set(change) {
      void setParams(change);
      void setSelection(null);
    },
  };
}
