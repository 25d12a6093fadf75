import { fromEvent, type FileWithPath } from "file-selector";
import type { DroppedFile } from "@/components/designer/prefab/opened-prefab";
import type { ChosenFolder } from "@/components/designer/project/browser-folders";
import { joinPath } from "@/lib/formats/project/folder";
import { isSkipped } from "@/lib/formats/project/project";

/** What was dropped, each file named by its path. A lone folder is left unopened, since it may be a whole project. */
export async function droppedFiles(dataTransfer: DataTransfer): Promise<DroppedFile[]> {
  const { items } = dataTransfer;
  if (dataTransfer.files.length === 1 && Array.from(items).some((item) => item.webkitGetAsEntry()?.isDirectory))
    return [];
  const files = (await fromEvent({ type: "drop", dataTransfer }).catch(() => [])) as FileWithPath[];
  return files.map((file) => Object.assign(new File([file], file.path.replace(/^\.?\//, "")), { handle: file.handle }));
}

export async function filesIn(chosen: ChosenFolder, from = ""): Promise<File[]> {
  const entries = (await chosen.folder.list(from)).filter(({ name }) => !isSkipped(name));
  const files = entries.map(async ({ name, isFolder }) => {
    const path = joinPath(from, name);
    return isFolder ? filesIn(chosen, path) : new File([await chosen.folder.open(path)], joinPath(chosen.name, path));
  });
  return (await Promise.all(files)).flat();
}
