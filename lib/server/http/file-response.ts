import type { Stream } from "@/lib/api/contract/base";

/** A stored file. It is for staff alone, so only their own browsers may keep it. */
export function fileResponse(
  bytes: Uint8Array<ArrayBuffer>,
  type: string,
  { immutable }: { immutable: boolean },
): Stream {
  return {
    headers: {
      "content-type": type,
      "content-length": String(bytes.length),
      "cache-control": immutable ? "private, max-age=31536000, immutable" : "no-store",
    },
    body: new Blob([bytes]).stream(),
  };
}
