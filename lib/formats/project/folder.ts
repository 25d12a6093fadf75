export interface FolderEntry {
  name: string;
  isFolder: boolean;
}

/** A folder on a disk or in a browser. Paths are from its top, with "/" between names; "" is the top itself. */
export interface Folder {
  list(path: string): Promise<FolderEntry[]>;
  open(path: string): Promise<Blob>;
}

export function joinPath(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

export function subfolder(folder: Folder, from: string): Folder {
  const within = (path: string): string => (path ? joinPath(from, path) : from);
  return { list: (path) => folder.list(within(path)), open: (path) => folder.open(within(path)) };
}

/** A folder of files that are already at hand, by path. */
export function folderOf(files: Iterable<[path: string, file: Blob]>): Folder {
  const blobs = new Map(files);
  const listings = new Map<string, Map<string, FolderEntry>>();
  for (const path of blobs.keys()) {
    const names = path.split("/");
    let parent = "";
    for (const [depth, name] of names.entries()) {
      if (!listings.has(parent)) listings.set(parent, new Map());
      listings.get(parent)!.set(name, { name, isFolder: depth < names.length - 1 });
      parent = joinPath(parent, name);
    }
  }
  return {
    list: async (path) => [...(listings.get(path)?.values() ?? [])],
    open: async (path) => blobs.get(path)!,
  };
}
