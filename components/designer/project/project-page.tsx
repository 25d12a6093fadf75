"use client";

import { FolderOpen } from "lucide-react";
import { lazy, Suspense, type ReactElement } from "react";
import { toast } from "sonner";
import { DropTarget } from "@/components/designer/import/drop-target";
import { MODELS } from "@/components/designer/list/model-params";
import { PageHeader } from "@/components/ui/page";
import { Empty, Loading } from "@/components/ui/states";
import { OpenProjectButtons } from "./choose-folder";
import { openFolder, useProject } from "./project-store";

const VehicleList = lazy(async () => ({ default: (await import("./vehicle-list")).VehicleList }));

export function ProjectPage(): ReactElement {
  const { opened, isRecalling } = useProject();
  const header = <PageHeader title="The game's project" parent={MODELS} />;
  const loading = (
    <>
      {header}
      <Loading />
    </>
  );
  return (
    <DropTarget
      label="Drop the project's folder"
      onFolder={openFolder}
      onFiles={() => toast.error("Drop the project's folder itself: the one that holds its .sbproj.")}
      className="flex min-h-0 grow flex-col"
    >
      {opened ? (
        <Suspense fallback={loading}>
          <VehicleList key={opened.name} opened={opened} />
        </Suspense>
      ) : isRecalling ? (
        header
      ) : (
        <>
          {header}
          <Empty icon={FolderOpen} title="Drop the game's project here" action={<OpenProjectButtons />}>
            That is the folder with its .sbproj. Its vehicles are built and checked in this browser, and only those that
            you add are sent.
          </Empty>
        </>
      )}
    </DropTarget>
  );
}
