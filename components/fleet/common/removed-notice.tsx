"use client";

import type { ReactElement } from "react";
import { Notice } from "@/components/ui/notice";
import { Time } from "@/components/ui/time";
import type { Receipt } from "@/lib/api/contract/base";
import { RestoreButton } from "./restore-button";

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
