import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

/** The id under which a server stores these bytes. A page on plain HTTP has no `crypto.subtle`. */
export function shapeIdOf(glb: Uint8Array): string {
  return bytesToHex(sha256(glb));
}
