import type { ReactElement } from "react";
import { Settings } from "@/components/fleet/settings/settings";
import { Prefetch } from "@/lib/api/prefetch";

export const metadata = { title: "Settings" };

export default function SettingsPage(): ReactElement {
  return (
    <Prefetch
      queries={(queries) => [
        queries.system.health.queryOptions(),
        queries.backups.status.queryOptions(),
        queries.operation.invocation.queryOptions(),
        queries.demo.status.queryOptions(),
        queries.seasons.current.queryOptions(),
      ]}
    >
      <Settings />
    </Prefetch>
  );
}
