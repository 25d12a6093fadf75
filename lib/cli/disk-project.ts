import { openAsBlob } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import path from "node:path";
import type { Folder } from "@/lib/formats/project/folder";
import {
  findProjectIn,
  hasProjectFile,
  matchingByEnding,
  openProject,
  type Project,
} from "@/lib/formats/project/project";
import { printWarnings } from "./print";

export interface DiskProject {
  project: Project;
  root: string;
  /** Of the file or folder that was asked for, in the project. */
  path: string;
}

/** Links are not listed, so nothing leads out of the folder. */
export function diskFolder(root: string): Folder {
  return {
    async list(folder) {
      const entries = await readdir(path.join(root, folder), { withFileTypes: true });
      return entries
        .filter((entry) => entry.isFile() || entry.isDirectory())
        .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() }));
    },
    open: (file) => openAsBlob(path.join(root, file)),
  };
}

/** The nearest folder with an .sbproj, or else the one that holds the nearest `Assets`. */
async function rootAbove(start: string): Promise<string | undefined> {
  let aboveAssets: string | undefined;
  for (let folder = start; ; folder = path.dirname(folder)) {
    // A folder further up may be one that this user cannot list.
    if (
      hasProjectFile(
        await diskFolder(folder)
          .list("")
          .catch(() => []),
      )
    )
      return folder;
    if (/^assets$/i.test(path.basename(folder))) aboveAssets ??= path.dirname(folder);
    if (folder === path.dirname(folder)) return aboveAssets;
  }
}

function within(root: string, file: string): string {
  return path.relative(root, file).split(path.sep).join("/");
}

/** Without a project, a file of the same name may be another one, so each guess is told. */
function guessing(project: Project): Project {
  const byEnding = matchingByEnding(project);
  async function find(reference: string): Promise<string | undefined> {
    const [exact, found] = [await project.find(reference), await byEnding.find(reference)];
    if (found && !exact) printWarnings([`There is no .sbproj above this file, so ${found} is taken for ${reference}.`]);
    return found;
  }
  return { ...project, find };
}

/** The project that a file is in. One outside any has what is in and under its own folder. */
export async function projectOfFile(file: string): Promise<DiskProject> {
  const real = await realpath(file);
  const found = await rootAbove(path.dirname(real));
  const root = found ?? path.dirname(real);
  const project = openProject(diskFolder(root));
  return { project: found ? project : guessing(project), root, path: within(root, real) };
}

/** The project that a folder is, holds, or is a part of. */
export async function projectOfFolder(folder: string): Promise<DiskProject> {
  const found = await stat(folder).catch(() => null);
  if (!found?.isDirectory()) throw new Error(found ? `${folder} is not a folder.` : `There is no folder ${folder}.`);
  const real = await realpath(folder);
  const below = await findProjectIn(diskFolder(real));
  const root = below ? path.join(real, below) : ((await rootAbove(real)) ?? real);
  return { project: openProject(diskFolder(root)), root, path: below ? "" : within(root, real) };
}
