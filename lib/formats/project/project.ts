import { baseName, bestMatch } from "@/lib/formats/model/files";
import { checkFileSizes } from "@/lib/formats/model/limits";
import { folderOf, joinPath, type Folder, type FolderEntry } from "./folder";

/** An s&box project. A path is from the top of its folder, as the disk spells it; a reference is what its files write. */
export interface Project {
  /** The path of the file that a reference names. It is made of listed names alone, so it cannot leave the folder. */
  find(reference: string): Promise<string | undefined>;
  /** Refuses a file over the size limit without reading it. */
  read(path: string): Promise<Uint8Array>;
  list(path: string): Promise<FolderEntry[]>;
}

const LONGEST_ENDING = 8;

const fold = (name: string): string => name.normalize().toLowerCase();

/** The names along a reference, or null if it climbs out of where it starts. */
function namesOf(reference: string): string[] | null {
  const names: string[] = [];
  for (const name of reference.trim().split(/[\\/]/)) {
    if (name === ".." && names.pop() === undefined) return null;
    if (name !== ".." && name !== "." && name !== "") names.push(name);
  }
  return names;
}

/** Lists a folder only when a reference leads through it, and once. */
export function openProject(folder: Folder): Project {
  const listings = new Map<string, Promise<FolderEntry[]>>();
  function list(path: string): Promise<FolderEntry[]> {
    if (!listings.has(path)) listings.set(path, folder.list(path));
    return listings.get(path)!;
  }

  /** Linux lets `Models` and `models` stand side by side, so each spelling is tried, the exact one first. */
  async function follow(from: string, [name, ...rest]: string[], isFolder: boolean): Promise<string | undefined> {
    if (name === undefined) return undefined;
    const wanted = fold(name);
    const matches = (await list(from))
      .filter((entry) => entry.isFolder === (isFolder || rest.length > 0) && fold(entry.name) === wanted)
      .sort((a, b) => Number(b.name === name) - Number(a.name === name));
    for (const match of matches) {
      const path = joinPath(from, match.name);
      const found = rest.length > 0 ? await follow(path, rest, isFolder) : path;
      if (found) return found;
    }
    return undefined;
  }

  /** Where references start: `Assets`, the top in older projects, and each library's own `Assets`. */
  async function findRoots(): Promise<string[]> {
    const libraries = await follow("", ["Libraries"], true);
    const parents = libraries ? (await list(libraries)).filter(({ isFolder }) => isFolder) : [];
    const inLibraries = parents.map(({ name }) => follow(joinPath(libraries!, name), ["Assets"], true));
    const roots = [await follow("", ["Assets"], true), "", ...(await Promise.all(inLibraries))];
    return roots.filter((root) => root !== undefined);
  }
  let roots: Promise<string[]> | undefined;

  return {
    list,
    async find(reference) {
      const names = namesOf(reference) ?? [];
      for (const root of await (roots ??= findRoots())) {
        const path = await follow(root, names, false);
        if (path) return path;
      }
      return undefined;
    },
    async read(path) {
      const file = await folder.open(path);
      checkFileSizes([{ name: baseName(path), size: file.size }]);
      return new Uint8Array(await file.arrayBuffer());
    },
  };
}

/** Tools' own folders, and the copies that an editor or a Mac leaves beside a file. */
export function isSkipped(name: string): boolean {
  return name.startsWith(".") || name === "node_modules" || name === "__MACOSX";
}

/** How the engine names the file at a path. */
export function referenceTo(path: string): string {
  return fold(path).replace(/^(libraries\/[^/]+\/)?assets\//, "");
}

/** Older projects have an `.addon`. */
export function hasProjectFile(entries: FolderEntry[]): boolean {
  return entries.some(({ name, isFolder }) => !isFolder && /\.sbproj$|^\.addon$/i.test(name));
}

/** The project that a folder is or, like a repository with the game in a subfolder, holds. Otherwise undefined. */
export async function findProjectIn(folder: Folder): Promise<string | undefined> {
  const top = await folder.list("");
  const subfolders = top.filter(({ name, isFolder }) => isFolder && !isSkipped(name)).map(({ name }) => name);
  if (hasProjectFile(top) || subfolders.some((name) => fold(name) === "assets")) return "";
  const projects: string[] = [];
  for (const name of subfolders) if (hasProjectFile(await folder.list(name))) projects.push(name);
  if (projects.length < 2) return projects[0];
  throw new Error(`This folder holds several projects: ${projects.join(", ")}. Choose one of them.`);
}

/** For files taken out of their project, and for exporters' paths: the longest ending of a reference that exists wins. */
export function matchingByEnding(project: Project): Project {
  async function find(reference: string): Promise<string | undefined> {
    const names = reference.split(/[\\/]+/).slice(-LONGEST_ENDING);
    for (let start = 0; start < names.length; start++) {
      const path = await project.find(names.slice(start).join("/"));
      if (path) return path;
    }
    return undefined;
  }
  return { ...project, find };
}

/** Files that were chosen one by one, whose folders are unknown or partly known. */
export function looseProject(files: [path: string, file: Blob][]): Project {
  const named = files.map(([name]) => ({ name }));
  return { ...openProject(folderOf(files)), find: async (reference) => bestMatch(named, reference)?.name };
}

export function memoryProject(files: Record<string, Uint8Array | string>): Project {
  return openProject(folderOf(Object.entries(files).map(([path, bytes]) => [path, new Blob([bytes as BlobPart])])));
}
