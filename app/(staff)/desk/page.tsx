import { createLoader } from "nuqs/server";
import type { ReactElement } from "react";
import type { PageProps } from "@/components/shell/page-props";
import { Desk } from "@/components/support/desk";
import { DESK_PARAMS } from "@/components/support/desk-params";
import { Prefetch } from "@/lib/api/prefetch";

export const metadata = { title: "Desk" };

export default async function DeskPage({ searchParams }: PageProps): Promise<ReactElement> {
  const { on: hostId, who: characterId } = await createLoader(DESK_PARAMS)(searchParams);
  return (
    <Prefetch
      queries={(queries) => [
        queries.desk.board.queryOptions(),
        ...(hostId && characterId ? [queries.desk.inspect.queryOptions({ input: { hostId, characterId } })] : []),
      ]}
    >
      <Desk />
    </Prefetch>
  );
}
