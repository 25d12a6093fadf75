"use client";

import type { ReactElement } from "react";
import { RestoreDialog } from "@/components/fleet/dialogs";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { AdminButton } from "./admin-button";
import type { Removed } from "./restore-dialog";

export function RestoreButton(removed: Removed): ReactElement {
  const open = useOpenDialog();
  return (
    <AdminButton size="sm" aria-label={`Restore ${removed.name}`} onClick={() => open(RestoreDialog, removed)}>
      Restore
    </AdminButton>
  );
}
