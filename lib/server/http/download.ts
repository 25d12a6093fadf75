import { Readable } from "node:stream";
import type { Stream } from "@/lib/api/contract/base";

/** A file that the browser saves, sent as it is made. */
export function download(name: string, type: string, parts: AsyncIterable<string | Uint8Array>): Stream {
  return {
    headers: { "content-type": type, "content-disposition": `attachment; filename="${name}"` },
    body: Readable.toWeb(Readable.from(parts, { objectMode: false })) as ReadableStream<Uint8Array>,
  };
}
