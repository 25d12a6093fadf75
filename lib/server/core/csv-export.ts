import type { Page } from "@/lib/api/contract/base";
import { BYTE_ORDER_MARK, writeRows } from "@/lib/formats/csv/write-sheet";

const PAGE_SIZE = 2000;

type PageReader<Item> = (page: { cursor?: string; limit: number }) => Promise<Page<Item>>;
export type Line = (string | null)[];

/** Reads the first page at once, before a response begins, while a failure can still be an error. */
export async function readPages<Item>(read: PageReader<Item>): Promise<AsyncIterable<Item[]>> {
  let page = await read({ limit: PAGE_SIZE });
  async function* pages(): AsyncGenerator<Item[]> {
    yield page.items;
    while (page.nextCursor) {
      page = await read({ cursor: page.nextCursor, limit: PAGE_SIZE });
      yield page.items;
    }
  }
  return pages();
}

/** A CSV file, written a batch of lines at a time as the download goes. */
export async function* csvParts(titles: string[], batches: AsyncIterable<Line[]>): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + writeRows([titles]);
  for await (const lines of batches) if (lines.length > 0) yield writeRows(lines);
}
