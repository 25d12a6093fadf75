import { Unzlib } from "three/examples/jsm/libs/fflate.module.js";
import { checkCount, checkDepth, checkUnpackedSize } from "../limits";
import { cutShort, damaged } from "../model-error";
import { tooOld, type FbxRecord, type FbxValue } from "./records";

const MAGIC = "Kaydara FBX Binary  ";
const BIG_ENDIAN_AT = 22;
const VERSION_AT = 23;
const FIRST_RECORD_AT = 27;
const OLDEST_VERSION = 6000;
const WIDE_OFFSETS_FROM = 7500;
const PACKED_CHUNK_BYTES = 16_384;

interface NumberType {
  size: number;
  read: (view: DataView, at: number, littleEndian: boolean) => number | bigint;
}

const BYTE: NumberType = { size: 1, read: (view, at) => view.getInt8(at) };

/** By their type codes. An array's code is its element's in lower case. */
const NUMBER_TYPES: Record<string, NumberType> = {
  B: BYTE,
  C: BYTE,
  Z: BYTE,
  Y: { size: 2, read: (view, at, order) => view.getInt16(at, order) },
  I: { size: 4, read: (view, at, order) => view.getInt32(at, order) },
  L: { size: 8, read: (view, at, order) => view.getBigInt64(at, order) },
  F: { size: 4, read: (view, at, order) => view.getFloat32(at, order) },
  D: { size: 8, read: (view, at, order) => view.getFloat64(at, order) },
};

const decoder = new TextDecoder();

export function isBinaryFbx(bytes: Uint8Array): boolean {
  return decoder.decode(bytes.subarray(0, MAGIC.length)) === MAGIC;
}

/** Unpacks a little at a time, so that data which holds more than it declares stops at the end of its space. */
function inflate(file: string, packed: Uint8Array, length: number): Uint8Array {
  const unpacked = new Uint8Array(length);
  let filled = 0;
  const stream = new Unzlib((chunk) => {
    unpacked.set(chunk, filled);
    filled += chunk.length;
  });
  try {
    for (let at = 0; at < packed.length; at += PACKED_CHUNK_BYTES) {
      stream.push(packed.subarray(at, at + PACKED_CHUNK_BYTES), at + PACKED_CHUNK_BYTES >= packed.length);
    }
  } catch {
    throw damaged(file, "a compressed list of numbers does not unpack");
  }
  return unpacked.subarray(0, filled);
}

export function parseBinary(file: string, bytes: Uint8Array): FbxRecord {
  if (bytes.length < FIRST_RECORD_AT) throw cutShort(file);
  if (bytes[MAGIC.length] !== 0) throw damaged(file, "it is binary, and has been saved as text");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const littleEndian = bytes[BIG_ENDIAN_AT] === 0;
  const word = (at: number): number => view.getUint32(at, littleEndian);
  const version = word(VERSION_AT);
  if (version < OLDEST_VERSION) throw tooOld(file);
  const width = version >= WIDE_OFFSETS_FROM ? 8 : 4;
  const offset = (at: number): number => (width === 8 ? Number(view.getBigUint64(at, littleEndian)) : word(at));
  const headerBytes = 3 * width + 1;
  let unpackedBytes = 0;
  let records = 0;

  function readArray({ size, read }: NumberType, length: number, packed: boolean, stored: Uint8Array): Float64Array {
    checkUnpackedSize(file, (unpackedBytes += length * Float64Array.BYTES_PER_ELEMENT));
    const data = packed ? inflate(file, stored, length * size) : stored;
    if (data.length < length * size) throw damaged(file, "a list of numbers is shorter than it says");
    const elements = new DataView(data.buffer, data.byteOffset, data.length);
    const numbers = new Float64Array(length);
    for (let at = 0; at < length; at++) numbers[at] = Number(read(elements, at * size, littleEndian));
    return numbers;
  }

  function* readValues(start: number, end: number): Generator<FbxValue> {
    let at = start;
    /** Steps over some bytes, and returns where they start. */
    function take(length: number): number {
      if (at + length > end) throw damaged(file, `the value at byte ${at} runs past its record`);
      return (at += length) - length;
    }
    const takeBytes = (): Uint8Array => bytes.subarray(take(word(take(4))), at);

    while (at < end) {
      const code = String.fromCharCode(bytes[take(1)]!);
      const type = NUMBER_TYPES[code.toUpperCase()];
      if (code === "S" || code === "R") yield takeBytes();
      else if (!type) throw damaged(file, `the value at byte ${at - 1} is of no known type`);
      else if (code in NUMBER_TYPES) yield type.read(view, take(type.size), littleEndian);
      else yield readArray(type, word(take(4)), word(take(4)) !== 0, takeBytes());
    }
  }

  /** Reads records up to `limit`, or up to the empty one that closes a list. */
  function readRecords(from: number, limit: number, depth: number): FbxRecord[] {
    const list: FbxRecord[] = [];
    for (let start = from; start < limit;) {
      if (start + headerBytes > bytes.length) throw cutShort(file);
      const nameAt = start + headerBytes;
      const valuesAt = nameAt + bytes[nameAt - 1]!;
      if (offset(start) === 0 && valuesAt === nameAt) break;
      const childrenAt = valuesAt + offset(start + 2 * width);
      // Some exporters give no end for a record that has no children.
      const end = offset(start) || childrenAt;
      if (childrenAt > end || end > limit) throw damaged(file, `the record at byte ${start} makes no sense`);
      if (end > bytes.length) throw cutShort(file);
      checkCount(file, "records", ++records);
      checkDepth(file, depth);
      list.push({
        name: decoder.decode(bytes.subarray(nameAt, valuesAt)),
        values: () => readValues(valuesAt, childrenAt),
        children: readRecords(childrenAt, end, depth + 1),
      });
      start = end;
    }
    return list;
  }

  return { name: "", values: () => [], children: readRecords(FIRST_RECORD_AT, Infinity, 1) };
}
