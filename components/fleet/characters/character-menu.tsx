"use client";

import { Ban, KeyRound, Pencil, Trash2, UserMinus, UserPlus } from "lucide-react";
import type { ReactElement } from "react";
import { ActionsMenu } from "@/components/ui/cells";
import {
  EditCharacterDialog,
  GiveDialog,
  JoinDialog,
  LeaveDialog,
  RemoveCharacterDialog,
  RevokeEverythingDialog,
} from "@/components/fleet/dialogs";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { Character } from "@/lib/api/contract/characters";
import type { Named } from "@/lib/api/contract/refs";

interface CharacterMenuProps {
  character: Character;
  /** The group whose members are being listed. */
  group?: Named;
  prominent?: boolean;
}

export function CharacterMenu({ character, group, prominent }: CharacterMenuProps): ReactElement {
  const { id, name } = character;
  const open = useOpenDialog();
  return (
    <ActionsMenu subject={name} prominent={prominent}>
      {!prominent && (
        <MenuItem icon={KeyRound} onSelect={() => open(GiveDialog, { grantee: { type: "character", id, name } })}>
          Give access
        </MenuItem>
      )}
      {group ? (
        <MenuItem icon={UserMinus} danger onSelect={() => open(LeaveDialog, { group, characterIds: [id], who: name })}>
          Remove from group
        </MenuItem>
      ) : (
        <>
          <MenuItem icon={Pencil} onSelect={() => open(EditCharacterDialog, { character })}>
            Edit
          </MenuItem>
          <MenuItem icon={UserPlus} onSelect={() => open(JoinDialog, { characterIds: [id], who: name })}>
            Add to a group
          </MenuItem>
          <MenuSeparator />
          <MenuItem icon={Ban} onSelect={() => open(RevokeEverythingDialog, { character })}>
            Revoke everything
          </MenuItem>
          <MenuItem icon={Trash2} danger onSelect={() => open(RemoveCharacterDialog, { character })}>
            Remove
          </MenuItem>
        </>
      )}
    </ActionsMenu>
  );
}
