import { Readable } from "node:stream";
import type { Stream } from "@/lib/api/contract/base";

/** A file that the browser saves, sent as it is made. */
export function download(name: string, type: string, parts: AsyncIterable<string | Uint8Array>): Stream {
  // Wrapped in a second stream, a file would stay open if the download were cancelled before its first byte.
  const source = parts instanceof Readable ? parts : Readable.from(parts, { objectMode: false });
  return {
    headers: { "content-type": type, "content-disposition": `attachment; filename="${name}"` },
    body: Readable.toWeb(source) as ReadableStream<Uint8Array>,
  };
}

export function downloadCsv(subject: string, parts: AsyncIterable<string>): Stream {
  return download(`motorpool-${subject}.csv`, "text/csv; charset=utf-8", parts);
}
