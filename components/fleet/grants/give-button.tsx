"use client";

import { KeyRound } from "lucide-react";
import type { ReactElement } from "react";
import { AdminButton } from "@/components/fleet/common/admin-button";
import { GiveDialog } from "@/components/fleet/dialogs";
import { useOpenDialog } from "@/components/ui/dialog-host";
import type { GiveDialogProps } from "./give-dialog";

export function GiveButton(settled: Omit<GiveDialogProps, "onClose">): ReactElement {
  const open = useOpenDialog();
  return (
    <AdminButton variant="primary" icon={KeyRound} onClick={() => open(GiveDialog, settled)}>
      Give access
    </AdminButton>
  );
}
