import { useRouter } from "next/navigation";
import { mayLeave } from "@/components/ui/use-leave-warning";
import type { ChosenFolder } from "./browser-folders";
import { openFolder, PROJECT_PATH } from "./project-store";

/** For a page that also takes a folder of one model's files: opens the folder if it is a project, and says whether. */
export function useProjectDrop({ staysHere = false } = {}): (folder: ChosenFolder) => Promise<boolean> {
  const router = useRouter();
  return async (folder) => {
    const isProject = await openFolder(folder, { onlyProjects: true });
    if (isProject && !staysHere && mayLeave()) router.push(PROJECT_PATH);
    return isProject;
  };
}
