"use client";

import { ArchiveRestore, Pencil, Trash2 } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { announceOutcome } from "@/components/changes/announce";
import { RemoveModelDialog, RenameModelDialog } from "@/components/designer/dialogs";
import { useMay } from "@/components/shell/staff";
import { ActionsMenu } from "@/components/ui/cells";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { MenuItem } from "@/components/ui/menu";
import { api } from "@/lib/api/client";
import type { Model } from "@/lib/api/contract/models";

interface ModelMenuProps {
  model: Model;
  prominent?: boolean;
  /** More items, which come first. */
  children?: ReactNode;
}

export function ModelMenu({ model, prominent, children }: ModelMenuProps): ReactElement | null {
  const open = useOpenDialog();
  if (!useMay("design")) return null;
  return (
    <ActionsMenu subject={model.name} prominent={prominent}>
      {model.removedAt ? (
        <MenuItem icon={ArchiveRestore} onSelect={() => announceOutcome(api.models.restore({ id: model.id }))}>
          Restore
        </MenuItem>
      ) : (
        <>
          {children}
          <MenuItem icon={Pencil} onSelect={() => open(RenameModelDialog, { model })}>
            Rename
          </MenuItem>
          <MenuItem icon={Trash2} danger onSelect={() => open(RemoveModelDialog, { model })}>
            Remove
          </MenuItem>
        </>
      )}
    </ActionsMenu>
  );
}
