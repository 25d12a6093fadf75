import { safe } from "@orpc/client";
import type { Metadata } from "next";
import type { ReactElement } from "react";
import { CharacterPage } from "@/components/fleet/characters/character-page";
import { tabQuery } from "@/components/fleet/common/tab-query";
import { idOf, type PageProps } from "@/components/shell/page-props";
import { paged } from "@/lib/api/client";
import { Prefetch, serverApi } from "@/lib/api/prefetch";

export async function generateMetadata(props: PageProps): Promise<Metadata> {
  const { id } = await props.params;
  const { data } = await safe((await serverApi()).characters.get({ id }));
  return { title: data?.name ?? id };
}

export default async function Page(props: PageProps): Promise<ReactElement> {
  const id = await idOf(props);
  const params = await props.searchParams;
  return (
    <Prefetch
      queries={(queries) => [
        queries.characters.get.queryOptions({ input: { id } }),
        queries.desk.ofCharacter.queryOptions({ input: { id } }),
        tabQuery(queries, params, { characterId: id }) ?? queries.access.ofCharacter.infiniteOptions(paged({ id })),
      ]}
    >
      <CharacterPage id={id} />
    </Prefetch>
  );
}
