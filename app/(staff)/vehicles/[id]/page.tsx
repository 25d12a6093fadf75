import { safe } from "@orpc/client";
import type { Metadata } from "next";
import type { ReactElement } from "react";
import { tabQuery } from "@/components/fleet/common/tab-query";
import { VehiclePage } from "@/components/fleet/vehicles/vehicle-page";
import { idOf, type PageProps } from "@/components/shell/page-props";
import { paged } from "@/lib/api/client";
import { Prefetch, serverApi } from "@/lib/api/prefetch";

export async function generateMetadata(props: PageProps): Promise<Metadata> {
  const id = await idOf(props);
  const { data } = await safe((await serverApi()).vehicles.get({ id }));
  return { title: data?.plate ?? id };
}

export default async function Page(props: PageProps): Promise<ReactElement> {
  const id = await idOf(props);
  const params = await props.searchParams;
  return (
    <Prefetch
      queries={(queries) => [
        queries.vehicles.get.queryOptions({ input: { id } }),
        tabQuery(queries, params, { vehicleId: id }) ?? queries.access.ofVehicle.infiniteOptions(paged({ id })),
      ]}
    >
      <VehiclePage id={id} />
    </Prefetch>
  );
}
