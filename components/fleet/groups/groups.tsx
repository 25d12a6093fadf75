"use client";

import { Plus, Users } from "lucide-react";
import type { ReactElement } from "react";
import { AdminButton } from "@/components/fleet/common/admin-button";
import { None } from "@/components/ui/cells";
import { DataTable, type Column } from "@/components/lists/data-table";
import { GroupLink } from "@/components/ui/links";
import { NoMatch } from "@/components/lists/no-match";
import { RestoreButton } from "@/components/fleet/common/restore-button";
import { useListParams } from "@/components/lists/use-list-params";
import { usePaged } from "@/components/lists/use-paged";
import { AddGroupDialog } from "@/components/fleet/dialogs";
import { useMay } from "@/components/shell/staff";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { PageHeader, Toolbar } from "@/components/ui/page";
import { SearchInput } from "@/components/ui/search-input";
import { Select } from "@/components/ui/select";
import { Empty } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { paged, queries } from "@/lib/api/client";
import type { Group } from "@/lib/api/contract/groups";
import { GroupMenu } from "./group-menu";
import { GROUP_PARAMS, groupListInput } from "./group-params";

const STATUSES = [
  { value: "", label: "All groups" },
  { value: "removed", label: "Removed" },
] as const;

const NO_FILTERS = { search: "", status: "" } as const;

const COLUMNS: Column<Group, "name">[] = [
  { header: "Name", sort: "name", className: "font-medium", cell: (group) => <GroupLink group={group} /> },
  { header: "Members", className: "text-right sm:w-32", cell: ({ memberCount }) => memberCount || <None /> },
  {
    header: "Vehicles",
    from: "small",
    className: "text-right sm:w-32",
    cell: ({ vehiclesOwned }) => vehiclesOwned || <None />,
  },
  { header: "Grants", className: "text-right sm:w-32", cell: ({ grantCount }) => grantCount || <None /> },
  {
    header: "Added",
    from: "small",
    className: "w-48 pl-16 text-muted",
    cell: ({ createdAt }) => <Time value={createdAt} format="date" />,
  },
];

function actionsOf(group: Group): ReactElement {
  if (!group.removedAt) return <GroupMenu group={group} />;
  return <RestoreButton name={group.name} kind="group" id={group.id} />;
}

export function Groups(): ReactElement {
  const { params, settled, set, differsFrom } = useListParams(GROUP_PARAMS);
  const query = usePaged(queries.groups.list.infiniteOptions(paged(groupListInput(settled))));
  const isAdmin = useMay("administer");
  const open = useOpenDialog();
  return (
    <>
      <PageHeader title="Groups">
        <AdminButton variant="primary" icon={Plus} onClick={() => open(AddGroupDialog, {})}>
          Add group
        </AdminButton>
      </PageHeader>
      <Toolbar className="flex-nowrap">
        <SearchInput label="Search groups" value={params.search} onChange={(search) => set({ search })} />
        <Select
          aria-label="Status"
          options={STATUSES}
          value={params.status}
          onChange={(status) => set({ status })}
          className="shrink-0"
        />
      </Toolbar>
      <DataTable
        label="Groups"
        query={query}
        columns={COLUMNS}
        idOf={({ id }) => id}
        order={{ ...params, onChange: set }}
        actions={isAdmin && actionsOf}
        empty={
          differsFrom(NO_FILTERS) ? (
            <NoMatch noun="group" onClear={() => set(NO_FILTERS)} />
          ) : (
            <Empty icon={Users} title="There are no groups yet">
              Add one for a faction or a job, such as Police. Its members can use what it owns or is granted.
            </Empty>
          )
        }
      />
    </>
  );
}
