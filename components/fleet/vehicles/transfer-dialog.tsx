"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useController, useForm } from "react-hook-form";
import { announce } from "@/components/changes/announce";
import { mayApply, PreviewedEffect } from "@/components/changes/preview-dialog";
import { usePreview } from "@/components/changes/use-preview";
import { SeatedWarning } from "@/components/occupancy/seated-warning";
import { FormDialog } from "@/components/ui/form-dialog";
import { plateOf } from "@/components/ui/links";
import { ReasonField } from "@/components/changes/reason-dialog";
import type { Closable } from "@/components/ui/dialog-host";
import { GranteeField } from "@/components/fleet/grants/grant-fields";
import { api, queries } from "@/lib/api/client";
import type { Grantee } from "@/lib/api/contract/refs";
import type { Vehicle } from "@/lib/api/contract/vehicles";
import { ownerInput, ownerOf } from "./owner";

interface TransferDialogProps extends Closable {
  vehicle: Vehicle;
  /** To nobody. */
  release?: boolean;
}

export function TransferDialog({ vehicle, release, onClose }: TransferDialogProps): ReactElement {
  const { id } = vehicle;
  const form = useForm({ defaultValues: { owner: null as Grantee | null, reason: "" } });
  const {
    field: { value: owner, onChange: setOwner },
  } = useController({ control: form.control, name: "owner", rules: { required: !release && "Choose the new owner." } });
  const current = ownerOf(useQuery(queries.vehicles.get.queryOptions({ input: { id } })).data ?? vehicle);
  const isChosen = release || owner !== null;
  const input = { id, ...ownerInput(owner) };
  const shown = usePreview(
    isChosen ? input : undefined,
    async (page) => (await api.vehicles.previewTransfer({ ...input, ...page })).preview,
  );

  async function transfer(reason: string): Promise<void> {
    const ownerId = input.ownerId ?? null;
    announce(await shown.confirm((fingerprint) => api.vehicles.transfer({ ...input, ownerId, reason, fingerprint })));
  }

  const verb = release ? "Release" : current ? "Transfer" : "Assign";
  return (
    <FormDialog
      title={`${verb} ${plateOf(vehicle)}`}
      description={`${current ? `${current.name} owns it now.` : "Nobody owns it now."} A change of owner ends all of its grants.`}
      action={verb}
      danger={release}
      size="md"
      disabled={isChosen && !mayApply(shown)}
      onClose={onClose}
      form={form}
      onSubmit={({ reason }) => transfer(reason)}
    >
      {!release && <GranteeField name="owner" label="New owner" value={owner} onChange={setOwner} />}
      {owner?.type === "group" && <p className="text-muted">Its members may drive, but cannot lend or sell.</p>}
      {isChosen && <PreviewedEffect shown={shown} />}
      {isChosen && <SeatedWarning vehicleId={id} newOwnerId={input.ownerId} newOwnerGroupId={input.ownerGroupId} />}
      <ReasonField />
    </FormDialog>
  );
}
