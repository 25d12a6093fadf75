import { createLoader } from "nuqs/server";
import type { ReactElement } from "react";
import { thingQueries } from "@/components/lists/thing-query";
import { VEHICLE_PARAMS, vehicleListInput } from "@/components/fleet/vehicles/vehicle-params";
import { Vehicles } from "@/components/fleet/vehicles/vehicles";
import type { PageProps } from "@/components/shell/page-props";
import { paged } from "@/lib/api/client";
import { Prefetch } from "@/lib/api/prefetch";

export const metadata = { title: "Vehicles" };

export default async function VehiclesPage({ searchParams }: PageProps): Promise<ReactElement> {
  const params = await createLoader(VEHICLE_PARAMS)(searchParams);
  return (
    <Prefetch
      queries={(queries) => [
        queries.vehicles.list.infiniteOptions(paged(vehicleListInput(params))),
        ...thingQueries(queries, { model: params.model, character: params.owner, group: params.group }),
      ]}
    >
      <Vehicles />
    </Prefetch>
  );
}
