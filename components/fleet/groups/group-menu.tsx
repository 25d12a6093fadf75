"use client";

import { Pencil, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { ActionsMenu } from "@/components/ui/cells";
import { RenameGroupDialog, RemoveGroupDialog } from "@/components/fleet/dialogs";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { MenuItem } from "@/components/ui/menu";
import type { Group } from "@/lib/api/contract/groups";

export function GroupMenu({ group, prominent }: { group: Group; prominent?: boolean }): ReactElement {
  const open = useOpenDialog();
  return (
    <ActionsMenu subject={group.name} prominent={prominent}>
      <MenuItem icon={Pencil} onSelect={() => open(RenameGroupDialog, { group })}>
        Rename
      </MenuItem>
      <MenuItem icon={Trash2} danger onSelect={() => open(RemoveGroupDialog, { group })}>
        Remove
      </MenuItem>
    </ActionsMenu>
  );
}
