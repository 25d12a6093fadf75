"use client";

import { X } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { count } from "@/components/ui/count";
import { MAX_SELECTED } from "./selection";
import type { RowSelection } from "./use-selection";

interface SelectionBarProps {
  selection: RowSelection;
  noun: string;
  /** The bulk actions. */
  children: ReactNode;
}

/** Comes before its table in the page, so that the keyboard reaches it without passing every row, and shows beneath it. */
export function SelectionBar({ selection, noun, children }: SelectionBarProps): ReactElement | null {
  const { ids, except, all } = selection;
  if (!all && ids.length === 0) return null;
  const matching = selection.isOfEarlierFilter ? `All ${noun}s of the earlier search` : `All matching ${noun}s`;
  return (
    <div
      role="group"
      aria-label="Selection"
      className="order-last flex shrink-0 flex-wrap items-center gap-2 border-t bg-sunken py-2 pr-4 pl-2.5"
    >
      <Button variant="ghost" size="sm" icon={X} aria-label="Clear the selection" onClick={selection.clear} />
      <p role="status" className="font-medium">
        {all ? matching : count(ids.length, noun)} selected
        {except.length > 0 && `, except ${except.length}`}
        {ids.length + except.length >= MAX_SELECTED && ", the most that can be picked one by one"}
      </p>
      {(!all || selection.isOfEarlierFilter) && (
        <button type="button" className="link ml-1 rounded" onClick={selection.selectAll}>
          Select all that match
        </button>
      )}
      <div className="ml-auto flex flex-wrap gap-2">{children}</div>
    </div>
  );
}
