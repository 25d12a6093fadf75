"use client";

import { Ban, KeyRound, Pencil, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { ReasonDialog } from "@/components/changes/reason-dialog";
import { ActionsMenu } from "@/components/ui/cells";
import { Confirm } from "@/components/ui/confirm";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { MenuItem, MenuSeparator } from "@/components/ui/menu";
import { api } from "@/lib/api/client";
import type { Host } from "@/lib/api/contract/hosts";
import { KeyDialog, RenameDialog } from "./host-dialogs";

export function HostMenu({ host }: { host: Host }): ReactElement {
  const { id, name, keyHint } = host;
  const open = useOpenDialog();

  const replaceKey = (): void =>
    open(Confirm, {
      title: `Give ${name} a new key?`,
      description: keyHint ? "Its present key stops working at once." : "With it, the server can connect again.",
      action: "Make key",
      onConfirm: async () => open(KeyDialog, { made: await api.hosts.replaceKey({ id }) }),
    });

  const revokeKey = (): void =>
    open(ReasonDialog, {
      title: `Revoke the key of ${name}?`,
      description: "The server can neither fetch the fleet nor report until it has a new one.",
      action: "Revoke key",
      danger: true,
      onSubmit: (reason) => api.hosts.revokeKey({ id, reason }),
    });

  const remove = (): void =>
    open(ReasonDialog, {
      title: `Remove ${name}?`,
      description: "Its key stops working and it leaves the desk. Its findings and rescues stay in players’ histories.",
      action: "Remove",
      danger: true,
      onSubmit: (reason) => api.hosts.remove({ id, reason }),
    });

  return (
    <ActionsMenu subject={name}>
      <MenuItem icon={Pencil} onSelect={() => open(RenameDialog, { host })}>
        Rename
      </MenuItem>
      <MenuItem icon={KeyRound} onSelect={replaceKey}>
        Make a new key
      </MenuItem>
      <MenuSeparator />
      {keyHint && (
        <MenuItem icon={Ban} danger onSelect={revokeKey}>
          Revoke the key
        </MenuItem>
      )}
      <MenuItem icon={Trash2} danger onSelect={remove}>
        Remove
      </MenuItem>
    </ActionsMenu>
  );
}
