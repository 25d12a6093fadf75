"use client";

import { Car } from "lucide-react";
import type { ReactElement } from "react";
import { VEHICLE_COLUMNS } from "@/components/fleet/vehicles/vehicle-columns";
import { VehicleMenu } from "@/components/fleet/vehicles/vehicle-menu";
import { DataTable } from "@/components/lists/data-table";
import { usePaged } from "@/components/lists/use-paged";
import { useMay } from "@/components/shell/staff";
import { Empty } from "@/components/ui/states";
import { paged, queries } from "@/lib/api/client";

const COLUMNS = VEHICLE_COLUMNS.filter(({ header }) => header !== "Owner");

export function GroupVehicles({ groupId }: { groupId: string }): ReactElement {
  const query = usePaged(queries.vehicles.list.infiniteOptions(paged({ ownerGroupId: groupId })));
  const isAdmin = useMay("administer");
  return (
    <DataTable
      label="Vehicles that it owns"
      query={query}
      columns={COLUMNS}
      idOf={({ id }) => id}
      actions={isAdmin && ((vehicle) => <VehicleMenu vehicle={vehicle} />)}
      empty={
        <Empty icon={Car} title="This group owns no vehicle">
          An admin can transfer one to it from the vehicle’s page. Every member may then drive it.
        </Empty>
      }
    />
  );
}
