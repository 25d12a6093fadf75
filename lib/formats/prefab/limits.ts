import { PrefabError } from "./prefab-error";

const MB = 1024 * 1024;

export const PREFAB_LIMITS = {
  bytes: 4 * MB,
  depth: 200,
  markers: 200,
  /** Objects and components, with those of every instance. */
  entities: 50_000,
  files: 200,
} as const;

/** Needs only the size, so that a caller can refuse a file before reading it. */
export function checkPrefabSize(bytes: number): void {
  if (bytes <= PREFAB_LIMITS.bytes) return;
  const size = Math.ceil((bytes / MB) * 10) / 10;
  throw new PrefabError(`This file is ${size} MB, and the limit for a prefab is ${PREFAB_LIMITS.bytes / MB} MB.`);
}
