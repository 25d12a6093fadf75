import type { Vec3 } from "@/lib/space/vector";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Reads a number as people type it. `12,5` is twelve and a half; `1,000` could be two things, so it is neither. */
export function readNumber(text: string): number | undefined {
  const plain = text
    .trim()
    .replace("−", "-")
    .replace(/,(?!\d{3}$)/, ".");
  return NUMBER.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : undefined;
}

/** Reads three numbers, as a prefab (`"1,2,3"`), a scenario (`[1, 2, 3]`) or a console (`1 2 3`) writes them. */
export function readVector(text: string): Vec3 | undefined {
  const parts = text.split(/[\s,;"()[\]]+/).filter(Boolean);
  const [x, y, z] = parts.map(readNumber);
  return parts.length === 3 && x !== undefined && y !== undefined && z !== undefined ? [x, y, z] : undefined;
}
