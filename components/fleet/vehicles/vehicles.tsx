"use client";

import { Car, KeyRound, Plus } from "lucide-react";
import type { ReactElement } from "react";
import { AdminButton } from "@/components/fleet/common/admin-button";
import { Id, None } from "@/components/ui/cells";
import { DataTable, type Column } from "@/components/lists/data-table";
import { IdFilter } from "@/components/lists/id-picker";
import { CharacterLink, plateOf, VehicleLink } from "@/components/ui/links";
import { NoMatch } from "@/components/lists/no-match";
import { RestoreButton } from "@/components/fleet/common/restore-button";
import { SelectionBar } from "@/components/lists/selection-bar";
import { useListParams } from "@/components/lists/use-list-params";
import { usePaged } from "@/components/lists/use-paged";
import { useSelection } from "@/components/lists/use-selection";
import { BulkGiveDialog, AddVehicleDialog } from "@/components/fleet/dialogs";
import { SheetLink } from "@/components/fleet/sheets/sheet-link";
import { useMay } from "@/components/shell/staff";
import { Button } from "@/components/ui/button";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { PageHeader, Toolbar } from "@/components/ui/page";
import { SearchInput } from "@/components/ui/search-input";
import { Select } from "@/components/ui/select";
import { Empty } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { paged, queries } from "@/lib/api/client";
import type { Vehicle } from "@/lib/api/contract/vehicles";
import { VehicleMenu } from "./vehicle-menu";
import { VehicleModel } from "./vehicle-model";
import { VEHICLE_PARAMS, vehicleListInput } from "./vehicle-params";

const STATUSES = [
  { value: "", label: "All vehicles" },
  { value: "owned", label: "Owned" },
  { value: "unowned", label: "Unowned" },
  { value: "unsorted", label: "No plate or model" },
  { value: "removed", label: "Removed" },
] as const;

const NO_FILTERS = { search: "", status: "", model: "", owner: "" } as const;

const COLUMNS: Column<Vehicle, "plate" | "added">[] = [
  { header: "Plate", sort: "plate", cell: (vehicle) => <VehicleLink vehicle={vehicle} /> },
  { header: "Model", from: "small", cell: (vehicle) => <VehicleModel vehicle={vehicle} /> },
  { header: "Owner", cell: ({ owner }) => (owner ? <CharacterLink character={owner} /> : <None>Unowned</None>) },
  {
    header: "Grants",
    from: "small",
    className: "w-0 pr-10 text-right",
    cell: ({ grantCount }) => grantCount || <None />,
  },
  { header: "Id", from: "medium", cell: ({ id }) => <Id>{id}</Id> },
  {
    header: "Added",
    sort: "added",
    from: "medium",
    className: "text-muted",
    cell: ({ createdAt }) => <Time value={createdAt} format="date" />,
  },
];

function actionsOf(vehicle: Vehicle): ReactElement {
  if (!vehicle.removedAt) return <VehicleMenu vehicle={vehicle} />;
  return <RestoreButton name={plateOf(vehicle)} kind="vehicle" id={vehicle.id} />;
}

export function Vehicles(): ReactElement {
  const { params, settled, set, differsFrom } = useListParams(VEHICLE_PARAMS);
  const input = vehicleListInput(settled);
  const query = usePaged(queries.vehicles.list.infiniteOptions(paged(input)));
  const selection = useSelection(input);
  const isAdmin = useMay("administer");
  const maySelect = isAdmin && params.status !== "removed";
  const open = useOpenDialog();
  const vehicles = selection.forApi(String);

  return (
    <>
      <PageHeader title="Vehicles">
        <SheetLink kind="vehicles" />
        <AdminButton variant="primary" icon={Plus} onClick={() => open(AddVehicleDialog, {})}>
          Add vehicle
        </AdminButton>
      </PageHeader>
      <Toolbar>
        <SearchInput
          label="Search vehicles"
          placeholder="Plate or id"
          value={params.search}
          onChange={(search) => set({ search })}
        />
        <Select
          aria-label="Status"
          options={STATUSES}
          value={params.status}
          onChange={(status) => set({ status })}
          className="max-sm:grow"
        />
        <IdFilter kind="model" label="Model" id={params.model} onChange={(model) => set({ model })} />
        <IdFilter kind="character" label="Owner" id={params.owner} onChange={(owner) => set({ owner })} />
      </Toolbar>
      {maySelect && (
        <SelectionBar selection={selection} noun="vehicle">
          <Button icon={KeyRound} onClick={() => open(BulkGiveDialog, { vehicles, onDone: selection.clear })}>
            Give access
          </Button>
        </SelectionBar>
      )}
      <DataTable
        label="Vehicles"
        query={query}
        columns={COLUMNS}
        idOf={({ id }) => id}
        order={{ ...params, onChange: set }}
        selection={maySelect && { ...selection, nameOf: plateOf }}
        actions={isAdmin && actionsOf}
        empty={
          differsFrom(NO_FILTERS) ? (
            <NoMatch noun="vehicle" onClear={() => set(NO_FILTERS)} />
          ) : (
            <Empty icon={Car} title="There are no vehicles yet">
              Upload a model first. Then an admin can add vehicles of it, one at a time or from a sheet.
            </Empty>
          )
        }
      />
    </>
  );
}
