import { parseAsArrayOf, parseAsBoolean, parseAsString, useQueryStates } from "nuqs";

export const SELECTION_PARAMS = {
  selected: parseAsArrayOf(parseAsString).withDefault([]),
  all: parseAsBoolean.withDefault(false),
};

/** The ids stand in the address, which has to stay short enough to load. Beyond this, select all that match. */
export const MAX_SELECTED = 200;

export interface RowSelection {
  ids: string[];
  /** Every row that matches the filters, loaded or not. */
  all: boolean;
  select: (ids: string[]) => void;
  selectAll: () => void;
  clear: () => void;
}

export function useSelection(): RowSelection {
  const [{ selected, all }, set] = useQueryStates(SELECTION_PARAMS);
  return {
    ids: selected,
    all,
    select: (ids) => void set({ selected: [...new Set(ids)].slice(0, MAX_SELECTED), all: false }),
    selectAll: () => void set({ selected: [], all: true }),
    clear: () => void set(null),
  };
}
