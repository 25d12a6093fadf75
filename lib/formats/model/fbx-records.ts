import { checkUnpackedSize, MODEL_LIMITS } from "./limits";
import { cutShort, damaged, ModelError } from "./model-error";

const MAGIC = "Kaydara FBX Binary  \0";
const VERSION_AT = 23;
const FIRST_RECORD_AT = 27;
const WIDE_OFFSETS_FROM = 7500;
const SCALAR_BYTES: Record<string, number> = { C: 1, Y: 2, I: 4, F: 4, D: 8, L: 8 };
const ARRAY_TYPES = "bcifdl";

export function isBinaryFbx(bytes: Uint8Array): boolean {
  return new TextDecoder().decode(bytes.subarray(0, MAGIC.length)) === MAGIC;
}

/**
 * Walks a binary FBX's records without decoding them. The loader trusts the lengths that a file declares, so it
 * would take a truncated file for a smaller model, and allocate whatever a damaged one asked for.
 */
export function checkFbxRecords(file: string, bytes: Uint8Array): void {
  if (bytes.length < FIRST_RECORD_AT) throw cutShort(file);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(VERSION_AT, true);
  if (version < 7000) throw new ModelError(`${file} is in an FBX format from before 2011. Export it as a newer FBX.`);
  const width = version >= WIDE_OFFSETS_FROM ? 8 : 4;
  const headerBytes = 3 * width + 1;
  let unpacked = 0;

  function skipProperty(at: number): number {
    const type = String.fromCharCode(bytes[at]!);
    if (type === "S" || type === "R") return at + 5 + view.getUint32(at + 1, true);
    if (!ARRAY_TYPES.includes(type)) return at + 1 + (SCALAR_BYTES[type] ?? Infinity);
    // The loader holds each element as a JavaScript number.
    unpacked += view.getUint32(at + 1, true) * 8;
    checkUnpackedSize(file, unpacked);
    return at + 13 + view.getUint32(at + 9, true);
  }

  /** Returns where the record ends, or null for the empty one that closes a list. */
  function skipRecord(start: number, depth: number): number | null {
    if (start + headerBytes > bytes.length) throw cutShort(file);
    const end = view.getUint32(start, true);
    if (end === 0) return null;
    if (end > bytes.length) throw cutShort(file);
    let at = start + headerBytes + bytes[start + headerBytes - 1]!;
    for (let left = view.getUint32(start + width, true); left > 0 && at < end; left--) at = skipProperty(at);
    if (at > end || depth > MODEL_LIMITS.depth) throw damaged(file, `the record at byte ${start} makes no sense`);
    while (at < end) at = skipRecord(at, depth + 1) ?? at + headerBytes;
    return end;
  }

  let next: number | null = FIRST_RECORD_AT;
  while (next !== null) next = skipRecord(next, 0);
}
