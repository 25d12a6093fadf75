"use client";

import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { SearchInput } from "@/components/ui/search-input";
import { PREVIEW_PAGE_SIZE } from "@/lib/api/page-sizes";

interface PagerProps {
  searchLabel: string;
  search: string;
  onSearch: (search: string) => void;
  offset: number;
  onTurn: (offset: number) => void;
  /** How many rows the search finds. */
  matching: number;
}

/** The foot of a preview's table. */
export function Pager({ searchLabel, search, onSearch, offset, onTurn, matching }: PagerProps): ReactElement {
  const last = Math.min(offset + PREVIEW_PAGE_SIZE, matching);
  return (
    // Enter in the search must not submit the dialog's form.
    <div
      className="flex items-center gap-2 border-t p-2"
      onKeyDown={(event) => event.key === "Enter" && event.target instanceof HTMLInputElement && event.preventDefault()}
    >
      <SearchInput label={searchLabel} value={search} onChange={onSearch} className="min-w-0" />
      <p aria-live="polite" className="ml-auto text-xs whitespace-nowrap text-muted tabular-nums">
        {matching === 0 ? "None found" : `${offset + 1}–${last} of ${matching.toLocaleString("en-GB")}`}
      </p>
      <Button
        size="sm"
        icon={ChevronLeft}
        aria-label="Previous page"
        disabled={offset === 0}
        onClick={() => onTurn(offset - PREVIEW_PAGE_SIZE)}
      />
      <Button
        size="sm"
        icon={ChevronRight}
        aria-label="Next page"
        disabled={last >= matching}
        onClick={() => onTurn(last)}
      />
    </div>
  );
}
