"use client";

import { Car, KeyRound, Plus } from "lucide-react";
import type { ReactElement } from "react";
import { AdminButton } from "@/components/fleet/common/admin-button";
import { DataTable } from "@/components/lists/data-table";
import { IdFilter } from "@/components/lists/id-picker";
import { plateOf } from "@/components/ui/links";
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
import { paged, queries } from "@/lib/api/client";
import type { Vehicle } from "@/lib/api/contract/vehicles";
import { VEHICLE_COLUMNS } from "./vehicle-columns";
import { VehicleMenu } from "./vehicle-menu";
import { VEHICLE_PARAMS, vehicleListInput } from "./vehicle-params";

const STATUSES = [
  { value: "", label: "All vehicles" },
  { value: "owned", label: "Owned" },
  { value: "unowned", label: "Unowned" },
  { value: "unsorted", label: "No plate or model" },
  { value: "impounded", label: "Impounded" },
  { value: "removed", label: "Removed" },
] as const;

const NO_FILTERS = { search: "", status: "", model: "", owner: "", group: "" } as const;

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
        <IdFilter kind="group" label="Group" id={params.group} onChange={(group) => set({ group })} />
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
        columns={VEHICLE_COLUMNS}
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
