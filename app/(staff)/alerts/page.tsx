import type { ReactElement } from "react";
import { Alerts } from "@/components/fleet/alerts/alerts";
import { paged } from "@/lib/api/client";
import { Prefetch } from "@/lib/api/prefetch";

export const metadata = { title: "Alerts" };

export default function AlertsPage(): ReactElement {
  return (
    <Prefetch
      queries={(queries) => [
        queries.webhooks.list.queryOptions(),
        queries.webhooks.deliveries.infiniteOptions(paged({})),
        queries.demo.status.queryOptions(),
      ]}
    >
      <Alerts />
    </Prefetch>
  );
}
