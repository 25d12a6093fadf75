import type { ReactElement } from "react";
import type { Column } from "@/components/lists/data-table";
import { Badge } from "@/components/ui/badge";
import { Id, None } from "@/components/ui/cells";
import { VehicleLink } from "@/components/ui/links";
import { Time } from "@/components/ui/time";
import type { Vehicle } from "@/lib/api/contract/vehicles";
import { OwnerLink } from "./owner";
import { VehicleModel } from "./vehicle-model";

function Plate({ vehicle }: { vehicle: Vehicle }): ReactElement {
  return (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <VehicleLink vehicle={vehicle} />
      {vehicle.impound && (
        <Badge tone="warning" title={vehicle.impound.reason}>
          Impounded
        </Badge>
      )}
    </span>
  );
}

export const VEHICLE_COLUMNS: Column<Vehicle, "plate" | "added">[] = [
  { header: "Plate", sort: "plate", cell: (vehicle) => <Plate vehicle={vehicle} /> },
  { header: "Model", from: "small", cell: (vehicle) => <VehicleModel vehicle={vehicle} /> },
  { header: "Owner", cell: (vehicle) => <OwnerLink vehicle={vehicle} /> },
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
