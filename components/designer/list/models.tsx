"use client";

import { Box, FolderOpen, Plus } from "lucide-react";
import type { ReactElement } from "react";
import { DropTarget } from "@/components/designer/import/drop-target";
import { AddModelDialog } from "@/components/designer/dialogs";
import { timesTrapped, useDrift, useFindingCounts } from "@/components/designer/in-game";
import { PROJECT_PATH } from "@/components/designer/project/project-store";
import { useProjectDrop } from "@/components/designer/project/use-project-drop";
import { MoreRows } from "@/components/lists/more-rows";
import { NoMatch } from "@/components/lists/no-match";
import { useListParams } from "@/components/lists/use-list-params";
import { usePaged } from "@/components/lists/use-paged";
import { useMay } from "@/components/shell/staff";
import { Button, ButtonLink } from "@/components/ui/button";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { PageHeader, Toolbar } from "@/components/ui/page";
import { SearchInput } from "@/components/ui/search-input";
import { Select } from "@/components/ui/select";
import { Empty, Loaded } from "@/components/ui/states";
import { paged, queries } from "@/lib/api/client";
import type { Model } from "@/lib/api/contract/models";
import { ModelCard } from "./model-card";
import { MODEL_PARAMS, modelListInput } from "./model-params";

const STATUSES = [
  { value: "", label: "All models" },
  { value: "fail", label: "Failing" },
  { value: "warn", label: "With warnings" },
  { value: "pass", label: "Passing" },
  { value: "unpublished", label: "Not published" },
  { value: "removed", label: "Removed" },
] as const;

const NO_FILTERS = { search: "", status: "" } as const;

export function Models(): ReactElement {
  const { params, settled, set, differsFrom } = useListParams(MODEL_PARAMS);
  const query = usePaged(queries.models.list.infiniteOptions(paged(modelListInput(settled))));
  const mayDesign = useMay("design");
  const open = useOpenDialog();
  const onFolder = useProjectDrop();

  const empty = differsFrom(NO_FILTERS) ? (
    <NoMatch noun="model" onClear={() => set(NO_FILTERS)} />
  ) : (
    <Empty icon={Box} title="There are no models yet">
      {mayDesign ? "Drop the game's project folder here, or one model's files." : "A designer can add one."}
    </Empty>
  );

  return (
    <DropTarget
      label="Drop a project's folder, or a model"
      disabled={!mayDesign}
      onFiles={(files) => open(AddModelDialog, { files })}
      onFolder={onFolder}
      className="flex min-h-0 grow flex-col"
    >
      <PageHeader title="Models">
        <ButtonLink icon={FolderOpen} href={PROJECT_PATH}>
          Open the project
        </ButtonLink>
        {mayDesign && (
          <Button variant="primary" icon={Plus} onClick={() => open(AddModelDialog, {})}>
            Add model
          </Button>
        )}
      </PageHeader>
      <Toolbar className="flex-nowrap">
        <SearchInput label="Search models" value={params.search} onChange={(search) => set({ search })} />
        <Select
          aria-label="Status"
          options={STATUSES}
          value={params.status}
          onChange={(status) => set({ status })}
          className="shrink-0"
        />
      </Toolbar>
      <Loaded query={query}>
        {({ pages }) =>
          pages[0]?.items.length ? (
            <div className="flex min-h-0 flex-col items-center gap-4 overflow-y-auto p-4">
              <Cards models={pages.flatMap(({ items }) => items)} />
              {query.hasNextPage && <MoreRows query={query} />}
            </div>
          ) : (
            empty
          )
        }
      </Loaded>
    </DropTarget>
  );
}

function Cards({ models }: { models: Model[] }): ReactElement {
  const drift = useDrift().data?.items ?? [];
  const findings = useFindingCounts().data?.items ?? [];
  return (
    <ul aria-label="Models" className="grid w-full grid-cols-[repeat(auto-fill,minmax(14rem,1fr))] gap-4">
      {models.map((model) => (
        <ModelCard
          key={model.id}
          model={model}
          drifts={drift.some((row) => row.model?.id === model.id)}
          trapped={timesTrapped(findings.filter((row) => row.model?.id === model.id))}
        />
      ))}
    </ul>
  );
}
