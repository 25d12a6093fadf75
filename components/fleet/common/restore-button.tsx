"use client";

import type { ReactElement } from "react";
import type { Receipt } from "@/lib/api/contract/base";
import { AdminButton } from "./admin-button";
import { announceOutcome } from "@/components/changes/announce";

export function RestoreButton({ name, restore }: { name: string; restore: () => Promise<Receipt> }): ReactElement {
  return (
    <AdminButton size="sm" aria-label={`Restore ${name}`} onClick={() => announceOutcome(restore())}>
      Restore
    </AdminButton>
  );
}
