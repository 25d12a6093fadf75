"use client";

import { ArrowRightLeft, KeyRound, LockKeyhole, Pencil, Trash2, UserMinus } from "lucide-react";
import type { ReactElement } from "react";
import { ActionsMenu } from "@/components/ui/cells";
import { namedVehicle, plateOf } from "@/components/ui/links";
import {
  ChangeLocksDialog,
  GiveDialog,
  RemoveVehicleDialog,
  TransferDialog,
  EditVehicleDialog,
} from "@/components/fleet/dialogs";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { Vehicle } from "@/lib/api/contract/vehicles";

export function VehicleMenu({ vehicle, prominent }: { vehicle: Vehicle; prominent?: boolean }): ReactElement {
  const open = useOpenDialog();
  return (
    <ActionsMenu subject={plateOf(vehicle)} prominent={prominent}>
      {!prominent && (
        <MenuItem icon={KeyRound} onSelect={() => open(GiveDialog, { vehicle: namedVehicle(vehicle) })}>
          Give access
        </MenuItem>
      )}
      <MenuItem icon={Pencil} onSelect={() => open(EditVehicleDialog, { vehicle })}>
        Edit
      </MenuItem>
      <MenuItem icon={ArrowRightLeft} onSelect={() => open(TransferDialog, { vehicle })}>
        {vehicle.owner ? "Transfer" : "Assign an owner"}
      </MenuItem>
      {vehicle.owner && (
        <MenuItem icon={UserMinus} onSelect={() => open(TransferDialog, { vehicle, release: true })}>
          Release ownership
        </MenuItem>
      )}
      <MenuSeparator />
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
