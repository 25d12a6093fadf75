"use client";

import { lazy, Suspense, useDeferredValue, useLayoutEffect, useState, type ReactElement, type ReactNode } from "react";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { RowWindow } from "./row-window";

// Most lists never get a second page, so only those that do load the library.
const WindowTracker = lazy(async () => ({ default: (await import("./row-window")).WindowTracker }));

/** A list this short is drawn whole, and the browser's own search finds all of it. */
const WHOLE_UP_TO = 60;
/** A table's least, in pixels. */
const ROW_HEIGHT = 40;

/** To be spread on a row's element. */
export interface RowProps {
  "data-index": number;
  ref: RowWindow["measure"] | undefined;
}

interface LongListProps<Row> {
  as: "tbody" | "ul" | "ol";
  rows: Row[];
  ids: string[];
  /** Space between rows must be their own padding, so that it is measured. */
  className?: string;
  onDrawn?: (first: Row, last: Row) => void;
  children: (row: Row, props: RowProps) => ReactNode;
  /** Follows the last row. */
  end?: ReactNode;
}

/** Draws the rows that are in view of the nearest box that scrolls, and leaves room for the others. */
export function LongList<Row>(props: LongListProps<Row>): ReactElement {
  const { as: List, rows, ids, className, onDrawn, children, end } = props;
  const [list, setList] = useState<HTMLElement | null>(null);
  const [tracked, setTracked] = useState<RowWindow>();
  const [focusedId, setFocusedId] = useState<string>();
  const isLong = rows.length > WHOLE_UP_TO;
  const view = isLong ? tracked : undefined;
  // The server sends a whole page. One that is reached by a link shows a screenful first, which is a third of the work.
  const screenful = useHydrated() ? Math.min(Math.ceil(innerHeight / ROW_HEIGHT), WHOLE_UP_TO) : WHOLE_UP_TO;
  const most = useDeferredValue(WHOLE_UP_TO, screenful);
  const slots = view?.slots ?? ids.slice(0, most).map((_, index) => ({ index, spaceBefore: 0 }));

  const lastIndex = rows.length - 1;
  const first = rows[Math.min(view?.first ?? 0, lastIndex)];
  const last = rows[Math.min(view?.last ?? WHOLE_UP_TO, lastIndex)];
  useLayoutEffect(() => {
    if (first !== undefined && last !== undefined) onDrawn?.(first, last);
  }, [onDrawn, first, last]);

  function noteFocus(target: Element): void {
    const row = target.closest<HTMLElement>("[data-index]");
    if (row) setFocusedId(ids[Number(row.dataset.index)]);
  }

  const space = (key: string, height = 0): ReactNode =>
    height > 0 && <Space key={key} height={height} isInTable={List === "tbody"} />;
  return (
    <List ref={setList} className={className} onFocus={({ target }) => noteFocus(target)}>
      {slots
        .filter(({ index }) => index <= lastIndex)
        .flatMap(({ index, spaceBefore }) => [
          space(`before ${index}`, spaceBefore),
          children(rows[index]!, { "data-index": index, ref: view?.measure }),
        ])}
      {space("after", view?.spaceAfter)}
      {most === WHOLE_UP_TO && end}
      {isLong && list && (
        <Suspense>
          <WindowTracker list={list} ids={ids} keptId={focusedId} onChange={setTracked} />
        </Suspense>
      )}
    </List>
  );
}

/** The browser keeps a row still when those above it change. It must not hold on to a space. */
function Space({ height, isInTable }: { height: number; isInTable: boolean }): ReactElement {
  const look = { "aria-hidden": true, style: { height }, className: "border-0 [overflow-anchor:none]" };
  return isInTable ? (
    <tr {...look}>
      <td />
    </tr>
  ) : (
    <li {...look} />
  );
}
