import { baseName, nameFromStem } from "@/lib/formats/model/files";
import { loadPrefab } from "@/lib/formats/prefab/load-prefab";
import { readPrefab, type Prefab } from "@/lib/formats/prefab/read-prefab";
import { joinPath } from "./folder";
import { isSkipped, referenceTo, type Project } from "./project";

export interface ProjectPrefab {
  path: string;
  /** As the engine names it, and as a model remembers it. */
  reference: string;
  /** What to call its model. No two in a project are alike. */
  name: string;
}

export type FoundVehicle = ProjectPrefab & ({ prefab: Prefab } | { problem: string });

const SIGN_OF_A_VEHICLE = /VehicleComponent|"\w*(Seat|Exit)Offset"/i;
const INSTANCE = /"__Prefab"\s*:\s*("(?:[^"\\]|\\.)*")/gi;
/** Enough to keep a disk busy, and far below any limit on open files. */
const READ_AT_ONCE = 32;

async function prefabsUnder(project: Project, folder: string): Promise<string[]> {
  const paths: string[] = [];
  for (const { name, isFolder } of await project.list(folder)) {
    const path = joinPath(folder, name);
    if (isSkipped(name)) continue;
    if (isFolder) for (const below of await prefabsUnder(project, path)) paths.push(below);
    else if (/\.prefab$/i.test(name)) paths.push(path);
  }
  return paths;
}

/** The prefabs that mention a vehicle, or use one that does. Searching their text spares parsing all the others. */
async function candidatesAmong(project: Project, paths: string[]): Promise<Set<string>> {
  const candidates = new Set<string>();
  const usedBy = new Map<string, string[]>();

  async function scan(path: string): Promise<void> {
    const bytes = await project.read(path).catch(() => null);
    // One that cannot be read, or was saved as UTF-16, may be a vehicle, and must not go unmentioned.
    const text = bytes && new TextDecoder().decode(bytes).replaceAll("\0", "");
    if (text === null || SIGN_OF_A_VEHICLE.test(text)) candidates.add(path);
    for (const [, quoted] of text?.matchAll(INSTANCE) ?? []) {
      const used = await project.find(quoted!.slice(1, -1));
      if (used) (usedBy.get(used) ?? usedBy.set(used, []).get(used)!).push(path);
    }
  }

  for (let at = 0; at < paths.length; at += READ_AT_ONCE)
    await Promise.all(paths.slice(at, at + READ_AT_ONCE).map(scan));
  for (const path of candidates) for (const user of usedBy.get(path) ?? []) candidates.add(user);
  return candidates;
}

export function projectPrefab(path: string): ProjectPrefab {
  return { path, reference: referenceTo(path), name: nameFromStem(baseName(path).replace(/\.prefab$/i, "")) };
}

function withDistinctNames(vehicles: FoundVehicle[]): FoundVehicle[] {
  const isShared = (name: string): boolean =>
    vehicles.filter((other) => other.name.toLowerCase() === name.toLowerCase()).length > 1;
  return vehicles.map((vehicle) =>
    isShared(vehicle.name) ? { ...vehicle, name: `${vehicle.name} (${vehicle.reference})`.slice(0, 120) } : vehicle,
  );
}

export async function openVehicle(project: Project, found: ProjectPrefab): Promise<FoundVehicle> {
  try {
    return { ...found, prefab: readPrefab(await loadPrefab(found.path, project)) };
  } catch (error) {
    return { ...found, problem: (error as Error).message };
  }
}

/** A project's vehicle prefabs, by path, and the paths of its other prefabs. It reads no other kind of file. */
export async function findVehicles(project: Project): Promise<{ vehicles: FoundVehicle[]; otherPrefabs: string[] }> {
  const paths = (await prefabsUnder(project, "")).sort();
  const candidates = await candidatesAmong(project, paths);
  const vehicles: FoundVehicle[] = [];
  const otherPrefabs: string[] = [];
  for (const path of paths) {
    const found = candidates.has(path) && (await openVehicle(project, projectPrefab(path)));
    if (found && ("problem" in found || found.prefab.isVehicle)) vehicles.push(found);
    else otherPrefabs.push(path);
  }
  return { vehicles: withDistinctNames(vehicles), otherPrefabs };
}
