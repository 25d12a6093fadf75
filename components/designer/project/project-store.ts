import { del, get, set } from "idb-keyval";
import { useEffect } from "react";
import { create } from "zustand";
import { subfolder } from "@/lib/formats/project/folder";
import { findProjectIn } from "@/lib/formats/project/project";
import { folderHandleAt, fromHandle, type ChosenFolder } from "./browser-folders";

export const PROJECT_PATH = "/models/project";

const STORAGE_KEY = "motorpool.project";

interface ProjectState {
  opened: ChosenFolder | null;
  /** The folder of an earlier visit, which the browser opens again only after a click. */
  remembered: FileSystemDirectoryHandle | null;
  isRecalling: boolean;
}

/** The game's project belongs to its repository, so it stays in the browser. Only chosen vehicles' shapes are sent. */
const useProjectStore = create<ProjectState>(() => ({ opened: null, remembered: null, isRecalling: true }));

let recalled: Promise<void> | undefined;

/** A private window may have no storage, and then nothing is remembered. */
async function recall(): Promise<void> {
  const handle = await get<FileSystemDirectoryHandle>(STORAGE_KEY).catch(() => undefined);
  const isAllowed = (await handle?.queryPermission({ mode: "read" })) === "granted";
  useProjectStore.setState(({ opened }) => ({
    opened: opened ?? (isAllowed ? fromHandle(handle!) : null),
    remembered: handle ?? null,
    isRecalling: false,
  }));
}

export function useProject(): ProjectState {
  useEffect(() => void (recalled ??= recall()), []);
  return useProjectStore();
}

/** Opens the project that a folder is or holds. With `onlyProjects`, any other folder is left alone. */
export async function openFolder(chosen: ChosenFolder, { onlyProjects = false } = {}): Promise<boolean> {
  const path = await findProjectIn(chosen.folder);
  if (path === undefined && onlyProjects) return false;
  const handle = chosen.handle && (await folderHandleAt(chosen.handle, path ?? ""));
  const opened = path ? { name: path, folder: subfolder(chosen.folder, path), handle } : chosen;
  useProjectStore.setState({ opened, remembered: handle ?? null });
  await (handle ? set(STORAGE_KEY, handle) : del(STORAGE_KEY)).catch(() => {});
  return true;
}

export async function reopen(handle: FileSystemDirectoryHandle): Promise<void> {
  if ((await handle.requestPermission({ mode: "read" })) === "granted") await openFolder(fromHandle(handle));
}

export async function closeProject(): Promise<void> {
  useProjectStore.setState({ opened: null, remembered: null });
  await del(STORAGE_KEY).catch(() => {});
}
