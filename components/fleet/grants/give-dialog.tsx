"use client";

import { useState, type ReactElement } from "react";
import { announce } from "@/components/changes/announce";
import { ReasonField } from "@/components/changes/reason-dialog";
import type { Closable } from "@/components/ui/dialog-host";
import { required } from "@/components/ui/form";
import { FormDialog } from "@/components/ui/form-dialog";
import type { Level } from "@/lib/access/levels";
import { api } from "@/lib/api/client";
import type { Grantee, Named } from "@/lib/api/contract/refs";
import { completeEnd, EndField, GranteeField, LevelField, VehicleField, type End } from "./grant-fields";

export interface GiveDialogProps extends Closable {
  /** What is given here is settled, and is not asked for. */
  vehicle?: Named;
  grantee?: Grantee;
  level?: Level;
}

export function GiveDialog({ onClose, ...settled }: GiveDialogProps): ReactElement {
  const [vehicle, setVehicle] = useState(settled.vehicle ?? null);
  const [grantee, setGrantee] = useState(settled.grantee ?? null);
  const [level, setLevel] = useState(settled.level ?? "Drive");
  const [end, setEnd] = useState<End>(null);

  async function give(reason: string): Promise<void> {
    const vehicleId = required(vehicle, "vehicleId", "Choose a vehicle.").id;
    const { type, id } = required(grantee, "characterId", "Choose a character or a group.");
    const holder = type === "group" ? { groupId: id } : { characterId: id };
    announce((await api.grants.create({ vehicleId, ...holder, level, expiresAt: completeEnd(end), reason })).receipt);
  }

  const title = ["Give", settled.grantee?.name, "access", settled.vehicle && `to ${settled.vehicle.name}`];
  return (
    <FormDialog
      title={title.filter(Boolean).join(" ")}
      action="Give access"
      onClose={onClose}
      onSubmit={(text) => give(text("reason"))}
    >
      {!settled.vehicle && <VehicleField value={vehicle} onChange={setVehicle} />}
      {!settled.grantee && <GranteeField value={grantee} onChange={setGrantee} />}
      <LevelField value={level} onChange={setLevel} />
      <EndField value={end} onChange={setEnd} />
      <ReasonField />
    </FormDialog>
  );
}
