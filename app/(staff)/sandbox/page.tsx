import type { ReactElement } from "react";
import { Sandbox } from "@/components/sandbox/sandbox";
import { paged } from "@/lib/api/client";
import { Prefetch } from "@/lib/api/prefetch";

export const metadata = { title: "Sandbox" };

export default function SandboxPage(): ReactElement {
  return (
    <Prefetch queries={(queries) => [queries.scenarios.list.infiniteOptions(paged({}))]}>
      <Sandbox />
    </Prefetch>
  );
}
