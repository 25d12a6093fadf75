import { create } from "zustand";
import { baseName, extensionOf } from "@/lib/formats/model/files";
import { checkPrefabSize } from "@/lib/formats/prefab/limits";
import { readPrefab, type Prefab } from "@/lib/formats/prefab/read-prefab";
import { writePrefab } from "@/lib/formats/prefab/write-prefab";
import { OFFSET_NAMES, type Offsets } from "@/lib/layout/offsets";
import { pointToLocal, pointToWorld } from "@/lib/space/transform";
import { distance, rounded } from "@/lib/space/vector";

export interface OpenedPrefab extends Prefab {
  fileName: string;
  bytes: Uint8Array;
  /** The offsets that it sets, in the root's space like the body and the markers. */
  inRoot: Partial<Offsets>;
}

export const PREFAB_EXTENSION = ".prefab";

/** By model. A prefab belongs to the game's repository, so it is never sent to the server. */
export const useOpenedPrefabs = create<Record<string, OpenedPrefab | undefined>>(() => ({}));

export function isPrefab({ name }: File): boolean {
  return extensionOf(name) === PREFAB_EXTENSION;
}

export async function openPrefab(file: File): Promise<OpenedPrefab> {
  checkPrefabSize(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const prefab = readPrefab(bytes);
  const inRoot: Partial<Offsets> = {};
  for (const name of OFFSET_NAMES) {
    const offset = prefab.offsets[name];
    if (offset) inRoot[name] = pointToWorld(prefab.holder, offset);
  }
  return { ...prefab, fileName: baseName(file.name), bytes, inRoot };
}

/** The file with these offsets. One that has not moved is not written, so no rounding can touch it. */
export function prefabWith({ bytes, holder, inRoot }: OpenedPrefab, offsets: Offsets): Uint8Array {
  const moved = OFFSET_NAMES.filter((name) => !inRoot[name] || distance(inRoot[name], offsets[name]) > 0);
  return writePrefab(
    bytes,
    Object.fromEntries(moved.map((name) => [name, rounded(pointToLocal(holder, offsets[name]))])),
  );
}
