import { createLoader } from "nuqs/server";
import type { ReactElement } from "react";
import { DISAGREEMENT_PARAMS } from "@/components/fleet/disagreements/disagreement-params";
import { Disagreements } from "@/components/fleet/disagreements/disagreements";
import type { PageProps } from "@/components/shell/page-props";
import { paged } from "@/lib/api/client";
import { Prefetch } from "@/lib/api/prefetch";

export const metadata = { title: "Disagreements" };

export default async function DisagreementsPage({ searchParams }: PageProps): Promise<ReactElement> {
  const { status } = await createLoader(DISAGREEMENT_PARAMS)(searchParams);
  const input = { kept: status === "kept" };
  return (
    <Prefetch queries={(queries) => [queries.disagreements.list.infiniteOptions(paged(input))]}>
      <Disagreements />
    </Prefetch>
  );
}
