"use client";

import { Ban, KeyRound, Lock, LockOpen, Pencil, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { ActionsMenu } from "@/components/ui/cells";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { Host } from "@/lib/api/contract/hosts";
import { ReadOnlyDialog, RemoveDialog, RenameHostDialog, ReplaceKeyDialog, RevokeKeyDialog } from "../dialogs";

export function HostMenu({ host }: { host: Host }): ReactElement {
  const open = useOpenDialog();
  return (
    <ActionsMenu subject={host.name}>
      <MenuItem icon={Pencil} onSelect={() => open(RenameHostDialog, { host })}>
        Rename
      </MenuItem>
      <MenuItem icon={KeyRound} onSelect={() => open(ReplaceKeyDialog, { host })}>
        Make a new key
      </MenuItem>
      <MenuItem icon={host.readOnly ? LockOpen : Lock} onSelect={() => open(ReadOnlyDialog, { host })}>
        {host.readOnly ? "Let it change the fleet" : "Make it read-only"}
      </MenuItem>
      <MenuSeparator />
      {host.keyHint && (
        <MenuItem icon={Ban} danger onSelect={() => open(RevokeKeyDialog, { host })}>
          Revoke the key
        </MenuItem>
      )}
      <MenuItem icon={Trash2} danger onSelect={() => open(RemoveDialog, { host })}>
        Remove
      </MenuItem>
    </ActionsMenu>
  );
}
