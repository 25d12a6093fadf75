"use client";

import { ArrowRightLeft, KeyRound, LockKeyhole, LockOpen, Pencil, ShieldBan, Trash2, UserMinus } from "lucide-react";
import type { ReactElement } from "react";
import { ActionsMenu } from "@/components/ui/cells";
import { namedVehicle, plateOf } from "@/components/ui/links";
import {
  ChangeLocksDialog,
  GiveDialog,
  ImpoundDialog,
  ReleaseImpoundDialog,
  RemoveVehicleDialog,
  TransferDialog,
  EditVehicleDialog,
} from "@/components/fleet/dialogs";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { Vehicle } from "@/lib/api/contract/vehicles";
import { ownerOf } from "./owner";

export function VehicleMenu({ vehicle, prominent }: { vehicle: Vehicle; prominent?: boolean }): ReactElement {
  const open = useOpenDialog();
  const isOwned = ownerOf(vehicle) !== null;
  const isImpounded = vehicle.impound !== null;
  return (
    <ActionsMenu subject={plateOf(vehicle)} prominent={prominent}>
      {!prominent && (
        <MenuItem
          icon={KeyRound}
          disabled={isImpounded}
          onSelect={() => open(GiveDialog, { vehicle: namedVehicle(vehicle) })}
        >
          Give access
        </MenuItem>
      )}
      <MenuItem icon={Pencil} onSelect={() => open(EditVehicleDialog, { vehicle })}>
        Edit
      </MenuItem>
      <MenuItem icon={ArrowRightLeft} disabled={isImpounded} onSelect={() => open(TransferDialog, { vehicle })}>
        {isOwned ? "Transfer" : "Assign an owner"}
      </MenuItem>
      {isOwned && (
        <MenuItem
          icon={UserMinus}
          disabled={isImpounded}
          onSelect={() => open(TransferDialog, { vehicle, release: true })}
        >
          Release ownership
        </MenuItem>
      )}
      <MenuSeparator />
      {isImpounded ? (
        <MenuItem icon={LockOpen} onSelect={() => open(ReleaseImpoundDialog, { vehicle })}>
          Release from impound
        </MenuItem>
      ) : (
        <MenuItem icon={ShieldBan} onSelect={() => open(ImpoundDialog, { vehicle })}>
          Impound
        </MenuItem>
      )}
      <MenuItem
        icon={LockKeyhole}
        disabled={vehicle.grantCount === 0}
        onSelect={() => open(ChangeLocksDialog, { vehicle })}
      >
        Change the locks
      </MenuItem>
      <MenuItem icon={Trash2} danger onSelect={() => open(RemoveVehicleDialog, { vehicle })}>
        Remove
      </MenuItem>
    </ActionsMenu>
  );
}
