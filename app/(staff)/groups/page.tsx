import { createLoader } from "nuqs/server";
import type { ReactElement } from "react";
import { GROUP_PARAMS, groupListInput } from "@/components/fleet/groups/group-params";
import { Groups } from "@/components/fleet/groups/groups";
import type { PageProps } from "@/components/shell/page-props";
import { paged } from "@/lib/api/client";
import { Prefetch } from "@/lib/api/prefetch";

export const metadata = { title: "Groups" };

export default async function GroupsPage({ searchParams }: PageProps): Promise<ReactElement> {
  const params = await createLoader(GROUP_PARAMS)(searchParams);
  return (
    <Prefetch queries={(queries) => [queries.groups.list.infiniteOptions(paged(groupListInput(params)))]}>
      <Groups />
    </Prefetch>
  );
}
