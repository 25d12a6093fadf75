import { safe } from "@orpc/client";
import type { Metadata } from "next";
import { cache, type ReactElement } from "react";
import { tabQuery } from "@/components/fleet/common/tab-query";
import { VehiclePage } from "@/components/fleet/vehicles/vehicle-page";
import { thingQueries } from "@/components/lists/thing-query";
import { idOf, type PageProps } from "@/components/shell/page-props";
import { paged } from "@/lib/api/client";
import { Prefetch, serverApi } from "@/lib/api/prefetch";

const findVehicle = cache(async (id: string) => (await safe((await serverApi()).vehicles.get({ id }))).data);

export async function generateMetadata(props: PageProps): Promise<Metadata> {
  const { id } = await props.params;
  return { title: (await findVehicle(id))?.plate ?? id };
}

export default async function Page(props: PageProps): Promise<ReactElement> {
  const id = await idOf(props);
  const params = await props.searchParams;
  const vehicle = await findVehicle(id);
  const model = vehicle?.model?.id;
  return (
    <Prefetch
      queries={(queries) => [
        queries.vehicles.get.queryOptions({ input: { id } }),
        ...thingQueries(queries, { model }),
        queries.desk.ofVehicle.queryOptions({ input: { id } }),
        queries.hosts.list.queryOptions({ input: { vehicleId: id } }),
        tabQuery(queries, params, { vehicleId: id }) ??
          queries.access.ofVehicle.infiniteOptions(paged({ id, suspended: Boolean(vehicle?.impound) })),
      ]}
    >
      <VehiclePage id={id} />
    </Prefetch>
  );
}
