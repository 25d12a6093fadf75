import { useQueries } from "@tanstack/react-query";
import { parseAsArrayOf, parseAsInteger, useQueryState } from "nuqs";
import { useLayout } from "@/components/designer/editor/editor-context";
import { queries } from "@/lib/api/client";
import type { Layout } from "@/lib/api/contract/models";

/** Stands among revisions' numbers for the layout in the editor. */
export const DRAFT = 0;

export type Pair = [from: number, to: number];

interface Side {
  label: string;
  layout: Layout;
}

export interface Comparison {
  from: Side;
  to: Side;
}

export function sideLabel(number: number): string {
  return number === DRAFT ? "your draft" : `revision ${number}`;
}

/** The two revisions being compared, which are kept in the address. */
export function useComparedPair(): [Pair | null, (pair: Pair | null) => void] {
  const [numbers, setNumbers] = useQueryState("compare", parseAsArrayOf(parseAsInteger));
  return [numbers?.length === 2 ? (numbers as Pair) : null, (pair) => void setNumbers(pair)];
}

/** Null until both sides have loaded. */
export function useComparison(id: string, pair: Pair | null): { comparison: Comparison | null; error?: Error } {
  const draft = useLayout(({ snapshot }) => (pair?.includes(DRAFT) ? snapshot.layout : undefined));
  const numbers = [...new Set(pair)].filter((number) => number !== DRAFT);
  const results = useQueries({
    queries: numbers.map((number) => queries.models.revision.queryOptions({ input: { id, number } })),
  });
  const [from, to] = (pair ?? []).map((number) => {
    const layout = number === DRAFT ? draft : results[numbers.indexOf(number)]?.data?.layout;
    return layout && { label: sideLabel(number), layout };
  });
  return {
    comparison: from && to ? { from, to } : null,
    error: results.find(({ error }) => error)?.error ?? undefined,
  };
}
