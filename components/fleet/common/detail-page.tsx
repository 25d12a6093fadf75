"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page";
import { Empty, Failed, Loading } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { Receipt } from "@/lib/api/contract/base";
import { statusOf } from "@/lib/api/errors";
import { RestoreButton } from "./restore-button";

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

interface RemovedNoticeProps {
  name: string;
  removedAt: string | null;
  restore: () => Promise<Receipt>;
}

export function RemovedNotice({ name, removedAt, restore }: RemovedNoticeProps): ReactElement | null {
  if (!removedAt) return null;
  return (
    <Notice
      tone="warning"
      className="rounded-none border-x-0 border-t-0 px-4"
      action={<RestoreButton name={name} restore={restore} />}
    >
      {name} was removed on <Time value={removedAt} />. Its history is kept.
    </Notice>
  );
}
