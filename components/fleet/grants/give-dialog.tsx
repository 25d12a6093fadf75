"use client";

import type { ReactElement } from "react";
import { Controller, useForm } from "react-hook-form";
import { announce } from "@/components/changes/announce";
import { ReasonField } from "@/components/changes/reason-dialog";
import type { Closable } from "@/components/ui/dialog-host";
import { FormDialog } from "@/components/ui/form-dialog";
import type { Level } from "@/lib/access/levels";
import { api } from "@/lib/api/client";
import type { Grantee, Named } from "@/lib/api/contract/refs";
import { GranteeField, TermsFields, VehicleField, type Terms } from "./grant-fields";

export interface GiveDialogProps extends Closable {
  /** What is given here is settled, and is not asked for. */
  vehicle?: Named;
  grantee?: Grantee;
  level?: Level;
}

interface GiveValues extends Terms {
  vehicle: Named | null;
  grantee: Grantee | null;
}

export function GiveDialog({ onClose, ...settled }: GiveDialogProps): ReactElement {
  const { vehicle = null, grantee = null, level = "Drive" } = settled;
  const form = useForm<GiveValues>({ defaultValues: { vehicle, grantee, level, expiresAt: null, reason: "" } });

  async function give({ vehicle, grantee, ...terms }: GiveValues): Promise<void> {
    const { type, id } = grantee!;
    const holder = type === "group" ? { groupId: id } : { characterId: id };
    announce((await api.grants.create({ vehicleId: vehicle!.id, ...holder, ...terms })).receipt);
  }

  const title = ["Give", settled.grantee?.name, "access", settled.vehicle && `to ${settled.vehicle.name}`];
  return (
    <FormDialog
      title={title.filter(Boolean).join(" ")}
      action="Give access"
      onClose={onClose}
      form={form}
      onSubmit={give}
    >
      {!settled.vehicle && (
        <Controller
          control={form.control}
          name="vehicle"
          rules={{ required: "Choose a vehicle." }}
          render={({ field: { value, onChange } }) => <VehicleField value={value} onChange={onChange} />}
        />
      )}
      {!settled.grantee && (
        <Controller
          control={form.control}
          name="grantee"
          rules={{ required: "Choose a character or a group." }}
          render={({ field: { value, onChange } }) => <GranteeField value={value} onChange={onChange} />}
        />
      )}
      <TermsFields />
      <ReasonField />
    </FormDialog>
  );
}
