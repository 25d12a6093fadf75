import { writeInPlace } from "@/components/designer/project/browser-folders";
import { download } from "@/components/ui/download";
import { api } from "@/lib/api/client";
import type { Model } from "@/lib/api/contract/models";
import { offsetsSeenIn } from "@/lib/api/project-models";
import { baseName } from "@/lib/formats/model/files";
import { filesOf } from "@/lib/formats/prefab/load-prefab";
import { writePrefab, type WriteOptions } from "@/lib/formats/prefab/write-prefab";
import { offsetsForPrefab } from "@/lib/layout/check-prefab";
import { differingOffsets } from "@/lib/layout/differences";
import type { Offsets } from "@/lib/vehicle/offsets";
import { keepPrefab, withFiles, type OpenedPrefab } from "./opened-prefab";

export function downloadPrefab(prefab: OpenedPrefab, offsets: Offsets, options: WriteOptions): void {
  const written = writePrefab(prefab.file, offsetsForPrefab(prefab, offsets), options);
  for (const { path, bytes } of written.length > 0 ? written : [prefab.file])
    download(baseName(path), bytes as BlobPart);
}

/** Writes over the files as they are on the disk now, since the engine's editor may have saved them meanwhile. */
export async function savePrefab(
  model: Model,
  shown: OpenedPrefab,
  offsets: Offsets,
  options: WriteOptions,
): Promise<string[]> {
  const handleAt = shown.handleAt!;
  const onDisk = filesOf(shown.file).map(async ({ path }): Promise<[string, Blob]> => [
    path,
    await (await handleAt(path)).getFile(),
  ]);
  const prefab = await withFiles(shown, await Promise.all(onDisk));
  keepPrefab(model.id, prefab);
  const inherits = ({ inheritedFrom }: OpenedPrefab): string => JSON.stringify(inheritedFrom);
  if (differingOffsets(prefab.inRoot, shown.inRoot).length > 0 || inherits(prefab) !== inherits(shown)) {
    throw new Error(
      `The offsets in ${prefab.fileName} have changed on the disk, so nothing was written. Look at them, and save again.`,
    );
  }

  const written = writePrefab(prefab.file, offsetsForPrefab(prefab, offsets), options);
  for (const { path, bytes } of written) await writeInPlace(await handleAt(path), bytes);
  const saved = await withFiles(
    prefab,
    written.map(({ path, bytes }) => [path, new Blob([bytes as BlobPart])]),
  );
  keepPrefab(model.id, saved);
  if (saved.isLinked && model.prefabPath) {
    // The file is written whatever the server says. Its note of the prefab is renewed by the next save, push or pull.
    await api.models.setPrefab({ id: model.id, path: model.prefabPath, offsets: offsetsSeenIn(saved) }).catch(() => {});
  }
  return written.map(({ path }) => baseName(path));
}
