import { createLoader } from "nuqs/server";
import type { ReactElement } from "react";
import { thingQueries } from "@/components/lists/thing-query";
import { GRANT_PARAMS, grantListInput } from "@/components/fleet/grants/grant-params";
import { Grants } from "@/components/fleet/grants/grants";
import type { PageProps } from "@/components/shell/page-props";
import { paged } from "@/lib/api/client";
import { Prefetch } from "@/lib/api/prefetch";

export const metadata = { title: "Grants" };

export default async function GrantsPage({ searchParams }: PageProps): Promise<ReactElement> {
  const params = await createLoader(GRANT_PARAMS)(searchParams);
  const { vehicle, character, group } = params;
  return (
    <Prefetch
      queries={(queries) => [
        queries.grants.list.infiniteOptions(paged(grantListInput(params))),
        ...thingQueries(queries, { vehicle, character, group }),
      ]}
    >
      <Grants />
    </Prefetch>
  );
}
