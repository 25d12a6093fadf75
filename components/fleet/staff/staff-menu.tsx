"use client";

import { Link2, Pencil, ShieldOff, Trash2, UserCheck, UserX } from "lucide-react";
import type { ReactElement } from "react";
import { announce } from "@/components/changes/announce";
import { ActionsMenu } from "@/components/ui/cells";
import { useStaff } from "@/components/shell/staff";
import { Confirm } from "@/components/ui/confirm";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { MenuItem, MenuSeparator } from "@/components/ui/menu";
import { api } from "@/lib/api/client";
import type { StaffMember } from "@/lib/api/contract/staff";
import { EditStaffDialog, LinkDialog } from "./staff-dialogs";

export function StaffMenu({ member }: { member: StaffMember }): ReactElement {
  const { id, name, status } = member;
  const isSelf = useStaff().id === id;
  const isInvited = status === "invited";
  const isDisabled = status === "disabled";
  const open = useOpenDialog();

  const resetPassword = (): void =>
    open(Confirm, {
      title: isInvited ? `Make a new link for ${name}?` : `Reset ${name}’s password?`,
      description: isInvited
        ? "Their earlier link stops working."
        : "Their password, linked accounts, sessions and API tokens end now. You get a link with which they choose a new way in.",
      action: isInvited ? "Make link" : "Reset password",
      danger: !isInvited,
      onConfirm: async () => open(LinkDialog, { name, link: await api.staff.resetPassword({ id }) }),
    });

  const resetTwoStep = (): void =>
    open(Confirm, {
      title: `Reset ${name}’s two-step sign-in?`,
      description:
        "Their app, recovery codes and sessions end now, and they sign in without a code. Make sure that it is really they who ask.",
      action: "Reset two-step",
      danger: true,
      onConfirm: async () => announce(await api.staff.resetTwoStep({ id })),
    });

  const toggleDisabled = (): void =>
    open(Confirm, {
      title: `${isDisabled ? "Enable" : "Disable"} ${name}?`,
      description: isDisabled
        ? "They can sign in again, with the roles that they had."
        : "They are signed out at once, and their API tokens stop working until you enable them again.",
      action: isDisabled ? "Enable" : "Disable",
      danger: !isDisabled,
      onConfirm: () => api.staff.update({ id, disabled: !isDisabled }),
    });

  const remove = (): void =>
    open(Confirm, {
      title: `Remove ${name}?`,
      description:
        "They are signed out at once, and their API tokens end for good. Their changes stay in the audit log, and they can be restored.",
      action: "Remove",
      danger: true,
      onConfirm: async () => announce(await api.staff.remove({ id })),
    });

  return (
    <ActionsMenu subject={name}>
      <MenuItem icon={Pencil} onSelect={() => open(EditStaffDialog, { member })}>
        Edit name, email and roles
      </MenuItem>
      {/* Resetting one's own password would end this session before the link could be copied. */}
      {!isSelf && !isDisabled && (
        <MenuItem icon={Link2} onSelect={resetPassword}>
          {isInvited ? "Make a new link" : "Reset password"}
        </MenuItem>
      )}
      {!isSelf && member.twoStep && (
        <MenuItem icon={ShieldOff} onSelect={resetTwoStep}>
          Reset two-step
        </MenuItem>
      )}
      <MenuSeparator />
      <MenuItem icon={isDisabled ? UserCheck : UserX} onSelect={toggleDisabled}>
        {isDisabled ? "Enable" : "Disable"}
      </MenuItem>
      <MenuItem icon={Trash2} danger onSelect={remove}>
        Remove
      </MenuItem>
    </ActionsMenu>
  );
}
