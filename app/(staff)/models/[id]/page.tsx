import { safe } from "@orpc/client";
import type { Metadata } from "next";
import type { ReactElement } from "react";
import { ModelPage } from "@/components/designer/model-page";
import { idOf, type PageProps } from "@/components/shell/page-props";
import { Prefetch, serverApi } from "@/lib/api/prefetch";

export async function generateMetadata(props: PageProps): Promise<Metadata> {
  const { id } = await props.params;
  const { data } = await safe((await serverApi()).models.get({ id }));
  return { title: data?.name ?? "Model" };
}

export default async function Page(props: PageProps): Promise<ReactElement> {
  const id = await idOf(props);
  return (
    <Prefetch queries={(queries) => [queries.models.get.queryOptions({ input: { id } })]}>
      <ModelPage id={id} />
    </Prefetch>
  );
}
