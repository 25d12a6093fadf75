import type { InfiniteData } from "@tanstack/react-query";
import type { Page } from "@/lib/api/contract/base";

/** A stale page was out of view at the last refresh. It only holds its rows' place until it is looked at. */
export type LoadedPage<Row> = Page<Row> & { isStale?: true };
export type Cursor = string | undefined;

/** Loads the pages from `first` to `last` again, and marks the others stale, so that the cost does not grow with the list. */
export async function refreshPages<Loaded extends LoadedPage<unknown>>(
  before: InfiniteData<Loaded, Cursor>,
  [first, last]: [number, number],
  load: (cursor: Cursor) => Promise<Loaded>,
): Promise<InfiniteData<Loaded, Cursor>> {
  const pages = before.pages.map((page): Loaded => ({ ...page, isStale: true }));
  const pageParams = [...before.pageParams];
  const end = Math.min(last, pages.length - 1);
  const start = Math.max(0, Math.min(first, end));
  for (let index = start; index <= end; index++) {
    if (index > start) pageParams[index] = pages[index - 1]!.nextCursor!;
    const page = (pages[index] = await load(pageParams[index]));
    if (page.nextCursor !== null) continue;
    pages.length = pageParams.length = index + 1;
    break;
  }
  return { pages, pageParams };
}

/** The rows of all pages. One that has moved to another page since its own went stale is listed once. */
export function rowsOf<Row>(pages: LoadedPage<Row>[], idOf: (row: Row) => string): Row[] {
  if (!pages.some(({ isStale }) => isStale)) return pages.flatMap(({ items }) => items);
  const seen = new Set(pages.flatMap(({ items, isStale }) => (isStale ? [] : items.map(idOf))));
  const isNew = (row: Row): boolean => seen.size < seen.add(idOf(row)).size;
  return pages.flatMap(({ items, isStale }) => (isStale ? items.filter(isNew) : items));
}
