import type { Node } from "jsonc-parser";
import type { Project } from "@/lib/formats/project/project";
import { PREFAB_LIMITS } from "./limits";
import { PrefabError } from "./prefab-error";
import { parsePrefab, textOf, valueOf, type PrefabFile } from "./syntax";

function referencesIn(node: Node): string[] {
  const reference = textOf(valueOf(node, "__Prefab"));
  return [...(reference ? [reference] : []), ...(node.children ?? []).flatMap(referencesIn)];
}

/** Reads a prefab with every prefab that it uses. One of those that cannot be read does not stop the rest. */
export async function loadPrefab(path: string, project: Project): Promise<PrefabFile> {
  const top = parsePrefab(await project.read(path), path);
  const loaded = new Map<string, PrefabFile | PrefabError>([[path, top]]);

  async function load(found: string): Promise<PrefabFile | PrefabError> {
    if (loaded.size >= PREFAB_LIMITS.files) throw new PrefabError(`${path} uses over ${PREFAB_LIMITS.files} prefabs.`);
    try {
      return parsePrefab(await project.read(found), found);
    } catch (error) {
      return new PrefabError((error as Error).message);
    }
  }

  // A map's iterator also visits what is added meanwhile.
  for (const file of loaded.values()) {
    if (file instanceof PrefabError) continue;
    for (const reference of new Set(referencesIn(file.rootObject))) {
      const found = await project.find(reference);
      if (found === undefined) continue;
      if (!loaded.has(found)) loaded.set(found, await load(found));
      file.uses.set(reference, loaded.get(found)!);
    }
  }
  return top;
}

/** A prefab and all that it uses, itself first. */
export function filesOf(top: PrefabFile): PrefabFile[] {
  const files = new Set([top]);
  for (const file of files) for (const used of file.uses.values()) if (!(used instanceof PrefabError)) files.add(used);
  return [...files];
}
