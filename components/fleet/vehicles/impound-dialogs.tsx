"use client";

import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { announce } from "@/components/changes/announce";
import { mayApply, PreviewedEffect } from "@/components/changes/preview-dialog";
import { ReasonDialog } from "@/components/changes/reason-dialog";
import { usePreview } from "@/components/changes/use-preview";
import { SeatedWarning } from "@/components/occupancy/seated-warning";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { plateOf } from "@/components/ui/links";
import { api } from "@/lib/api/client";
import type { VehicleRef } from "@/lib/api/contract/refs";

type Props = Closable & { vehicle: VehicleRef };

export function ImpoundDialog({ vehicle, onClose }: Props): ReactElement {
  const { id } = vehicle;
  const form = useForm({ defaultValues: { reason: "" } });
  const shown = usePreview({ id }, (page) => api.vehicles.previewImpound({ id, ...page }));

  async function impound({ reason }: { reason: string }): Promise<void> {
    announce(await shown.confirm((fingerprint) => api.vehicles.impound({ id, reason, fingerprint })));
  }

  return (
    <FormDialog
      title={`Impound ${plateOf(vehicle)}?`}
      description="Until its release it admits nobody, and cannot be sold or lent. Its owner and grants stay."
      action="Impound"
      danger
      size="md"
      disabled={!mayApply(shown)}
      onClose={onClose}
      form={form}
      onSubmit={impound}
    >
      <Field name="reason" label="Reason" hint="Game servers are told it, and may show it to players.">
        <Input {...form.register("reason")} placeholder="Unpaid fines" />
      </Field>
      <PreviewedEffect shown={shown} />
      <SeatedWarning vehicleId={id} />
    </FormDialog>
  );
}

export function ReleaseImpoundDialog({ vehicle, onClose }: Props): ReactElement {
  return (
    <ReasonDialog
      title={`Release ${plateOf(vehicle)} from impound?`}
      description="Its owner, and the grants that have not run out, count again."
      action="Release from impound"
      onClose={onClose}
      onSubmit={(reason) => api.vehicles.releaseImpound({ id: vehicle.id, reason })}
    />
  );
}
