import type { ReactElement } from "react";
import { Overview } from "@/components/fleet/overview/overview";
import { ENDING_SOON, RECENT_CHANGES } from "@/components/fleet/overview/overview-inputs";
import { Prefetch } from "@/lib/api/prefetch";

export const metadata = { title: "Overview" };

export default function OverviewPage(): ReactElement {
  return (
    <Prefetch
      queries={(queries) => [
        queries.system.overview.queryOptions(),
        queries.firstSteps.get.queryOptions(),
        queries.operation.invocation.queryOptions(),
        queries.webhooks.list.queryOptions(),
        queries.hosts.list.queryOptions({ input: {} }),
        queries.replays.troubledModels.queryOptions(),
        queries.grants.list.queryOptions({ input: ENDING_SOON }),
        queries.audit.list.queryOptions({ input: RECENT_CHANGES }),
      ]}
    >
      <Overview />
    </Prefetch>
  );
}
