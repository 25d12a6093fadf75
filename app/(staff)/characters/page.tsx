import { createLoader } from "nuqs/server";
import type { ReactElement } from "react";
import { CHARACTER_PARAMS, characterListInput } from "@/components/fleet/characters/character-params";
import { Characters } from "@/components/fleet/characters/characters";
import { thingQueries } from "@/components/lists/thing-query";
import type { PageProps } from "@/components/shell/page-props";
import { paged } from "@/lib/api/client";
import { Prefetch } from "@/lib/api/prefetch";

export const metadata = { title: "Characters" };

export default async function CharactersPage({ searchParams }: PageProps): Promise<ReactElement> {
  const params = await createLoader(CHARACTER_PARAMS)(searchParams);
  return (
    <Prefetch
      queries={(queries) => [
        queries.characters.list.infiniteOptions(paged(characterListInput(params))),
        ...thingQueries(queries, { group: params.group }),
      ]}
    >
      <Characters />
    </Prefetch>
  );
}
