import type { Page, Stream } from "@/lib/api/contract/base";
import { BYTE_ORDER_MARK, writeRows } from "@/lib/formats/csv/write-sheet";
import { download } from "@/lib/server/http/download";

const PAGE_SIZE = 2000;

export type PageReader<Item> = (page: { cursor?: string; limit: number }) => Promise<Page<Item>>;

/** A list as CSV, read a page at a time as the download goes. */
export async function downloadSheet<Item>(
  name: string,
  titles: string[],
  readPage: PageReader<Item>,
  toCells: (item: Item) => (string | null)[],
): Promise<Stream> {
  // Before the response begins, while a failure can still be an error.
  let page = await readPage({ limit: PAGE_SIZE });
  async function* parts(): AsyncGenerator<string> {
    yield BYTE_ORDER_MARK + writeRows([titles, ...page.items.map(toCells)]);
    while (page.nextCursor) {
      page = await readPage({ cursor: page.nextCursor, limit: PAGE_SIZE });
      yield writeRows(page.items.map(toCells));
    }
  }
  return download(`motorpool-${name}.csv`, "text/csv; charset=utf-8", parts());
}
