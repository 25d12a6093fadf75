import type { ReactElement } from "react";
import { ProjectPage } from "@/components/designer/project/project-page";

export const metadata = { title: "The game's project" };

export default function Page(): ReactElement {
  return <ProjectPage />;
}
