import type { ReactElement } from "react";
import { Hosts } from "@/components/support/hosts/hosts";
import { Prefetch } from "@/lib/api/prefetch";

export const metadata = { title: "Game servers" };

export default function HostsPage(): ReactElement {
  return (
    <Prefetch queries={(queries) => [queries.hosts.list.queryOptions({ input: {} })]}>
      <Hosts />
    </Prefetch>
  );
}
