import { parseAsArrayOf, parseAsBoolean, parseAsJson, parseAsString, useQueryStates } from "nuqs";
import type { Selection } from "@/lib/api/contract/grants";
import { isWithin, MAX_SELECTED, withIds, type Filter } from "./selection";

const SELECTION_PARAMS = {
  selected: parseAsArrayOf(parseAsString).withDefault([]),
  all: parseAsBoolean.withDefault(false),
  /** The filter under which all were selected. The server checks its values. */
  of: parseAsJson((value) => (typeof value === "object" ? (value as Filter | null) : null)),
  except: parseAsArrayOf(parseAsString).withDefault([]),
};

export interface RowSelection {
  ids: string[];
  /** Every row that matches a filter, loaded or not, but for `except`. */
  all: boolean;
  except: string[];
  /** All were selected under another filter than the list has now. */
  isOfEarlierFilter: boolean;
  /** That filter may not find the rows now shown, so only the server knows which of them are selected. */
  isUnknown: boolean;
  /** No more can be picked one by one. */
  isFull: boolean;
  has: (id: string) => boolean;
  set: (ids: string[], areSelected: boolean) => void;
  selectAll: () => void;
  clear: () => void;
}

/** What is ticked in a list. It outlasts a change of search, filter or order. */
export function useSelection<Input extends object>(
  input: Input,
): RowSelection & { forApi: <Id>(parseId: (id: string) => Id) => Selection<Id, Input> } {
  const [{ selected, all, of, except }, setParams] = useQueryStates(SELECTION_PARAMS);
  const filter: Filter = { ...input, sort: undefined, direction: undefined };
  const matching = of ?? filter;
  const isUnknown = all && !isWithin(filter, matching);
  const listed = new Set(all ? except : selected);
  return {
    ids: selected,
    all,
    except,
    isOfEarlierFilter: isUnknown || (all && !isWithin(matching, filter)),
    isUnknown,
    isFull: !all && selected.length >= MAX_SELECTED,
    has: (id) => (all ? !isUnknown && !listed.has(id) : listed.has(id)),
    set: (ids, areSelected) =>
      void setParams(
        all
          ? { of: matching, except: withIds(except, ids, !areSelected) }
          : { selected: withIds(selected, ids, areSelected) },
      ),
    selectAll: () => void setParams({ selected: [], all: true, of: filter, except: [] }),
    clear: () => void setParams(null),
    forApi: (parseId) =>
      all ? { matching: matching as Input, except: except.map(parseId) } : { ids: selected.map(parseId) },
  };
}
