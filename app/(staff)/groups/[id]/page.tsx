import { safe } from "@orpc/client";
import type { Metadata } from "next";
import { createLoader } from "nuqs/server";
import type { ReactElement } from "react";
import { CHARACTER_PARAMS, characterListInput } from "@/components/fleet/characters/character-params";
import { tabQuery } from "@/components/fleet/common/tab-query";
import { GroupPage } from "@/components/fleet/groups/group-page";
import { idOf, type PageProps } from "@/components/shell/page-props";
import { paged } from "@/lib/api/client";
import { Prefetch, serverApi } from "@/lib/api/prefetch";

export async function generateMetadata(props: PageProps): Promise<Metadata> {
  const { id } = await props.params;
  const { data } = await safe((await serverApi()).groups.get({ id }));
  return { title: data?.name ?? id };
}

export default async function Page(props: PageProps): Promise<ReactElement> {
  const id = await idOf(props);
  const params = await props.searchParams;
  const members = characterListInput({ ...createLoader(CHARACTER_PARAMS)(params), group: id });
  return (
    <Prefetch
      queries={(queries) => [
        queries.groups.get.queryOptions({ input: { id } }),
        tabQuery(queries, params, { groupId: id }, { groupId: id }) ??
          queries.characters.list.infiniteOptions(paged(members)),
      ]}
    >
      <GroupPage id={id} />
    </Prefetch>
  );
}
