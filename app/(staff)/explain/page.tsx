import { cookies } from "next/headers";
import { createLoader } from "nuqs/server";
import type { ReactElement } from "react";
import { Explain } from "@/components/fleet/access/explain";
import { EXPLAIN_PARAMS, explainInput } from "@/components/fleet/access/explain-params";
import { thingQueries } from "@/components/lists/thing-query";
import type { PageProps } from "@/components/shell/page-props";
import { rememberedZone } from "@/components/shell/zone-cookie";
import { Prefetch } from "@/lib/api/prefetch";

export const metadata = { title: "Explain access" };

export default async function ExplainPage({ searchParams }: PageProps): Promise<ReactElement> {
  const params = await createLoader(EXPLAIN_PARAMS)(searchParams);
  const { character, vehicle } = params;
  const input = explainInput(params, rememberedZone(await cookies()));
  return (
    <Prefetch
      queries={(queries) => [
        ...(character && vehicle ? [queries.access.explain.queryOptions({ input })] : []),
        ...thingQueries(queries, { character, vehicle }),
      ]}
    >
      <Explain />
    </Prefetch>
  );
}
