import type { UseQueryResult } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page";
import { Empty, Failed, Loading } from "@/components/ui/states";
import { statusOf } from "@/lib/api/errors";

interface PlaceholderProps {
  id: string;
  parent: { href: string; label: string };
  query: UseQueryResult;
}

/** The page of a thing that has not loaded. */
export function DetailPlaceholder({ id, parent, query }: PlaceholderProps): ReactElement {
  return (
    <>
      <PageHeader title={id} parent={parent} />
      {bodyOf(query, parent)}
    </>
  );
}

function bodyOf({ error, refetch }: UseQueryResult, parent: PlaceholderProps["parent"]): ReactNode {
  if (!error) return <Loading />;
  if (statusOf(error) !== 404) return <Failed error={error} onRetry={refetch} />;
  const back = <ButtonLink href={parent.href}>Search {parent.label.toLowerCase()}</ButtonLink>;
  return <Empty icon={SearchX} title={error.message} action={back} />;
}
