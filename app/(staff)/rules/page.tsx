import { safe } from "@orpc/client";
import { createLoader } from "nuqs/server";
import type { ReactElement } from "react";
import type { PageProps } from "@/components/shell/page-props";
import { chosenHost, RULE_PARAMS } from "@/components/support/rules/rule-params";
import { Rules } from "@/components/support/rules/rules";
import { Prefetch, serverApi } from "@/lib/api/prefetch";

export const metadata = { title: "Rescue rules" };

export default async function RulesPage(props: PageProps): Promise<ReactElement> {
  const params = createLoader(RULE_PARAMS)(await props.searchParams);
  const { data } = await safe((await serverApi()).hosts.list({}));
  const host = chosenHost(data?.items ?? [], params.host);
  return (
    <Prefetch
      queries={(queries) => [
        queries.hosts.list.queryOptions({ input: {} }),
        ...(host ? [queries.rules.list.queryOptions({ input: { hostId: host.id } })] : []),
      ]}
    >
      <Rules />
    </Prefetch>
  );
}
