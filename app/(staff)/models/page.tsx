import { createLoader } from "nuqs/server";
import type { ReactElement } from "react";
import { MODEL_PARAMS, modelListInput } from "@/components/designer/list/model-params";
import { Models } from "@/components/designer/list/models";
import type { PageProps } from "@/components/shell/page-props";
import { paged } from "@/lib/api/client";
import { Prefetch } from "@/lib/api/prefetch";

export const metadata = { title: "Models" };

export default async function ModelsPage({ searchParams }: PageProps): Promise<ReactElement> {
  const params = await createLoader(MODEL_PARAMS)(searchParams);
  return (
    <Prefetch queries={(queries) => [queries.models.list.infiniteOptions(paged(modelListInput(params)))]}>
      <Models />
    </Prefetch>
  );
}
