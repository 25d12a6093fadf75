import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { create } from "zustand";
import { baseName, extensionOf } from "@/lib/formats/model/files";
import { checkPrefabSize } from "@/lib/formats/prefab/limits";
import { filesOf, loadPrefab } from "@/lib/formats/prefab/load-prefab";
import { readPrefab, type Prefab } from "@/lib/formats/prefab/read-prefab";
import type { PrefabFile } from "@/lib/formats/prefab/syntax";
import { looseProject, type Project } from "@/lib/formats/project/project";
import { offsetsInRoot } from "@/lib/layout/check-prefab";
import type { VehicleShape } from "@/lib/layout/measure-vehicle";
import type { Offsets } from "@/lib/vehicle/offsets";

export interface OpenedPrefab extends Prefab {
  file: PrefabFile;
  fileName: string;
  /** The offsets that it sets, in the root's space like the body and the markers. */
  inRoot: Partial<Offsets>;
  /** Whether it is the model's own prefab, from the project's folder, and not a file that was opened by hand. */
  isLinked: boolean;
  /** Finds the file at a path, where the browser can write in place. */
  handleAt?: (path: string) => Promise<FileSystemFileHandle>;
  /** The vehicle that it builds, once that is known. */
  shape?: VehicleShape | null;
}

/** A dropped file has a handle where the browser can write to it. */
export type DroppedFile = File & { handle?: FileSystemFileHandle };

export const PREFAB_EXTENSION = ".prefab";

/** By model. A prefab belongs to the game's repository, so it is never sent to the server. */
export const useOpenedPrefabs = create<Record<string, OpenedPrefab | undefined>>(() => ({}));

export function isPrefab({ name }: File): boolean {
  return extensionOf(name) === PREFAB_EXTENSION;
}

/** Without what cannot be posted to a worker. */
export function contentsOf({ file, handleAt, shape, ...contents }: OpenedPrefab): Prefab {
  return contents;
}

export async function openPrefabIn(
  project: Project,
  path: string,
  origin: Pick<OpenedPrefab, "isLinked" | "handleAt">,
): Promise<OpenedPrefab> {
  const file = await loadPrefab(path, project);
  const prefab = readPrefab(file);
  return { ...prefab, ...origin, file, fileName: baseName(path), inRoot: offsetsInRoot(prefab) };
}

/** Of several prefabs, the one that uses the others: a variant comes with its base. */
export async function openPrefab(files: DroppedFile[]): Promise<OpenedPrefab> {
  for (const { size } of files) checkPrefabSize(size);
  const project = looseProject(files.map((file) => [file.name, file]));
  const canWrite = files.every(({ handle }) => handle);
  const handleAt = canWrite ? async (path: string) => files.find(({ name }) => name === path)!.handle! : undefined;
  for (const { name } of files) {
    const prefab = await openPrefabIn(project, name, { isLinked: false, handleAt });
    if (filesOf(prefab.file).length === files.length) return prefab;
  }
  throw new Error(`${files[0]!.name} and ${files[1]!.name} are both prefabs. Choose one.`);
}

/** The same prefab, with other bytes for some of its files. */
export async function withFiles(prefab: OpenedPrefab, changed: [path: string, file: Blob][]): Promise<OpenedPrefab> {
  const held = filesOf(prefab.file).map(({ path, bytes }): [string, Blob] => [path, new Blob([bytes as BlobPart])]);
  const { isLinked, handleAt, shape, warnings } = prefab;
  const opened = await openPrefabIn(looseProject([...held, ...changed]), prefab.file.path, { isLinked, handleAt });
  return { ...opened, shape, warnings };
}

interface StoredPrefab {
  isLinked: boolean;
  files: [path: string, base64: string][];
}

const storageKey = (modelId: string): string => `motorpool.prefab.${modelId}`;

/** It is kept in the tab too, because a visit to the sandbox loads the page anew. */
export function keepPrefab(modelId: string, prefab: OpenedPrefab | undefined): void {
  useOpenedPrefabs.setState({ [modelId]: prefab });
  sessionStorage.removeItem(storageKey(modelId));
  if (!prefab) return;
  const files = filesOf(prefab.file).map(({ path, bytes }): [string, string] => [
    path,
    toBase64(bytes as Uint8Array<ArrayBuffer>),
  ]);
  try {
    sessionStorage.setItem(
      storageKey(modelId),
      JSON.stringify({ isLinked: prefab.isLinked, files } satisfies StoredPrefab),
    );
  } catch {
    // One of several megabytes does not fit, and has to be opened again.
  }
}

export async function recallPrefab(modelId: string): Promise<void> {
  const stored: StoredPrefab | null = JSON.parse(sessionStorage.getItem(storageKey(modelId)) ?? "null");
  if (!stored || useOpenedPrefabs.getState()[modelId]) return;
  const project = looseProject(stored.files.map(([path, text]) => [path, new Blob([fromBase64(text)])]));
  const prefab = await openPrefabIn(project, stored.files[0]![0], { isLinked: stored.isLinked });
  useOpenedPrefabs.setState((opened) => ({ [modelId]: opened[modelId] ?? prefab }));
}
