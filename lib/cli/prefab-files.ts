import { checkPrefabSize } from "@/lib/formats/prefab/limits";
import { loadPrefab } from "@/lib/formats/prefab/load-prefab";
import { readPrefab, type Prefab } from "@/lib/formats/prefab/read-prefab";
import type { PrefabFile } from "@/lib/formats/prefab/syntax";
import { projectOfFile, type DiskProject } from "./disk-project";
import { checkInput } from "./files";

/** A prefab on disk, with the prefabs of its project that it uses. */
export async function openPrefabFile(name: string): Promise<DiskProject & { file: PrefabFile; prefab: Prefab }> {
  checkPrefabSize(await checkInput(name));
  const found = await projectOfFile(name);
  const file = await loadPrefab(found.path, found.project);
  return { ...found, file, prefab: readPrefab(file) };
}
