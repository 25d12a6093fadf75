"use client";

import type { ReactElement } from "react";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import { RestoreButton } from "./restore-button";
import type { Removed } from "./restore-dialog";

export function RemovedNotice({ removedAt, ...removed }: Removed & { removedAt: string | null }): ReactElement | null {
  if (!removedAt) return null;
  return (
    <Notice tone="warning" className="rounded-none border-x-0 border-t-0 px-4" action={<RestoreButton {...removed} />}>
      {removed.name} was removed on <Time value={removedAt} />. Its history is kept.
    </Notice>
  );
}
