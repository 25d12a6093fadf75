import { defaultRangeExtractor, useVirtualizer, type Range, type VirtualItem } from "@tanstack/react-virtual";
import { useRouter } from "next/navigation";
import { useCallback, useDeferredValue, useLayoutEffect, useState } from "react";

/** Rows drawn beyond each edge, so that neither a quick scroll nor Tab meets a blank. */
const OVERSCAN = 5;
const PLACES_KEPT = 20;

export interface RowWindow {
  /** The rows to draw, each with the height of those left out just before it. */
  slots: { index: number; spaceBefore: number }[];
  spaceAfter: number;
  /** The rows at the edges of the view. */
  first: number;
  last: number;
  measure: (row: HTMLElement | null) => void;
}

interface WindowTrackerProps {
  list: HTMLElement;
  ids: string[];
  /** This row and its neighbours are drawn wherever the view is, or scrolling would take the focus away. */
  keptId: string | undefined;
  onChange: (window: RowWindow | undefined) => void;
}

/** Where lists were left, for Back. */
const places = new Map<string, { offset: number; sizes: VirtualItem[] }>();

function scrollerOf(element: HTMLElement): HTMLElement {
  const parent = element.parentElement;
  if (!parent) return element;
  return getComputedStyle(parent).overflowY === "auto" ? parent : scrollerOf(parent);
}

/** Draws nothing itself: a list keeps its rows, and so its focus, when it grows long enough to need this. */
export function WindowTracker({ list, ids, keptId, onChange }: WindowTrackerProps): null {
  const visit = `${useRouter().bfcacheId} ${ids[0]}`;
  const [{ scroller, margin, rowHeight, place }] = useState(() => {
    const scroller = scrollerOf(list);
    return {
      scroller,
      margin: list.getBoundingClientRect().top - scroller.getBoundingClientRect().top + scroller.scrollTop,
      rowHeight: list.querySelector<HTMLElement>("[data-index]")!.offsetHeight,
      place: scroller.scrollTop === 0 ? places.get(visit) : undefined,
    };
  });

  const kept = keptId !== undefined && ids.includes(keptId) ? ids.indexOf(keptId) : -Infinity;
  const virtualizer = useVirtualizer<HTMLElement, HTMLElement>({
    count: ids.length,
    getScrollElement: () => scroller,
    getItemKey: useCallback((index: number) => ids[index]!, [ids]),
    estimateSize: () => rowHeight,
    scrollMargin: margin,
    overscan: OVERSCAN,
    initialRect: { width: scroller.clientWidth, height: scroller.clientHeight },
    initialOffset: () => place?.offset ?? scroller.scrollTop,
    initialMeasurementsCache: place?.sizes,
    // The browser's scroll anchoring keeps the view still, also when a live update adds a row above it.
    scrollToFn: () => {},
    rangeExtractor: useCallback(
      (range: Range) => {
        const around = [kept - 1, kept, kept + 1].filter((index) => index >= 0 && index < range.count);
        return [...new Set([...defaultRangeExtractor(range), ...around])].sort((a, b) => a - b);
      },
      [kept],
    ),
  });
  virtualizer.shouldAdjustScrollPositionOnItemSizeChange = () => false;

  const [items, height] = [virtualizer.getVirtualItems(), virtualizer.getTotalSize()];
  const { startIndex: first = 0, endIndex: last = 0 } = virtualizer.range ?? {};
  // After a jump every row is new, so those out of view wait for a later frame.
  const hasJumped = Math.abs(first - useDeferredValue(first)) > last - first;
  useLayoutEffect(() => {
    const drawn = items.filter(
      ({ index }) => !hasJumped || (index >= first && index <= last) || Math.abs(index - kept) <= 1,
    );
    if (drawn.length === 0) return;
    onChange({
      slots: drawn.map(({ index, start }, at) => ({ index, spaceBefore: start - (drawn[at - 1]?.end ?? margin) })),
      spaceAfter: height + margin - drawn.at(-1)!.end,
      first,
      last,
      measure: virtualizer.measureElement,
    });
  }, [virtualizer, items, height, first, last, hasJumped, kept, margin, onChange]);

  useLayoutEffect(() => {
    // By then the list has its full height.
    if (place) queueMicrotask(() => scroller.scrollTo({ top: place.offset }));
    return () => onChange(undefined);
  }, [place, scroller, onChange]);

  useLayoutEffect(
    () => () => {
      places.set(visit, { offset: virtualizer.scrollOffset ?? 0, sizes: virtualizer.takeSnapshot() });
      if (places.size > PLACES_KEPT) places.delete(places.keys().next().value!);
    },
    [virtualizer, visit],
  );

  useLayoutEffect(() => holdColumnWidths(list, scroller), [list, scroller]);
  return null;
}

/** A table fits its columns to the rows that are drawn, so they would shift with every scroll. */
function holdColumnWidths(list: HTMLElement, scroller: HTMLElement): () => void {
  const headings = [...(list.closest("table")?.tHead?.querySelectorAll("th") ?? [])];
  const release = (): void => headings.forEach(({ style }) => style.removeProperty("width"));
  function hold(): void {
    const widths = headings.map((heading) => heading.getBoundingClientRect().width);
    headings.forEach(({ style }, index) => (style.width = `${widths[index]}px`));
  }
  hold();
  let width = scroller.clientWidth;
  const observer = new ResizeObserver(() => {
    if (width === scroller.clientWidth) return;
    width = scroller.clientWidth;
    release();
    hold();
  });
  observer.observe(scroller);
  return () => {
    observer.disconnect();
    release();
  };
}
