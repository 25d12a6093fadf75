"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactElement } from "react";
import { SeatedWarning } from "@/components/occupancy/seated-warning";
import { plateOf } from "@/components/ui/links";
import { ReasonDialog } from "@/components/changes/reason-dialog";
import { count } from "@/components/ui/count";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { required } from "@/components/ui/form";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { pathTo } from "@/components/ui/paths";
import { CharacterPicker, ModelPicker } from "@/components/ui/pickers";
import { api } from "@/lib/api/client";
import type { Named } from "@/lib/api/contract/refs";
import type { Vehicle } from "@/lib/api/contract/vehicles";

/** Edits the vehicle, or without one adds a new one and opens its page. */
export function VehicleDialog({ vehicle, onClose }: Closable & { vehicle?: Vehicle }): ReactElement {
  const [model, setModel] = useState(vehicle?.model ?? null);
  const [owner, setOwner] = useState<Named | null>(null);
  const router = useRouter();

  async function save(text: (name: string) => string): Promise<void> {
    const plate = text("plate");
    if (vehicle) {
      await api.vehicles.update({ id: vehicle.id, plate, modelId: model?.id });
      return;
    }
    const modelId = required(model, "modelId", "Choose a model.").id;
    const { id } = await api.vehicles.create({ id: text("id"), plate, modelId, ownerId: owner?.id });
    router.push(pathTo("vehicle", id));
  }

  return (
    <FormDialog
      title={vehicle ? `Edit ${plateOf(vehicle)}` : "Add a vehicle"}
      action={vehicle ? "Save" : "Add vehicle"}
      onClose={onClose}
      onSubmit={save}
    >
      <Field name="plate" label="Plate">
        <Input defaultValue={vehicle?.plate ?? ""} placeholder="TAXI-12" spellCheck={false} />
      </Field>
      {!vehicle && (
        <Field name="id" label="Game id" hint="As the game knows this vehicle. It cannot be changed later.">
          <Input spellCheck={false} className="font-mono" />
        </Field>
      )}
      <Field
        name="modelId"
        label="Model"
        hint={vehicle?.reportedModel && `A game server calls it ${vehicle.reportedModel}.`}
      >
        <ModelPicker value={model} onChange={setModel} />
      </Field>
      {!vehicle && (
        <Field name="ownerId" label="Owner" optional>
          <CharacterPicker value={owner} onChange={setOwner} clearable />
        </Field>
      )}
    </FormDialog>
  );
}

export function ChangeLocksDialog({ vehicle, onClose }: Closable & { vehicle: Vehicle }): ReactElement {
  const { id, owner, grantCount } = vehicle;
  return (
    <ReasonDialog
      title={`Change the locks of ${plateOf(vehicle)}?`}
      description={`This revokes its ${count(grantCount, "grant")}. ${owner ? `Only ${owner.name}, the owner,` : "Nobody"} will be able to use it.`}
      action="Change the locks"
      danger
      onClose={onClose}
      onSubmit={(reason) => api.vehicles.changeLocks({ id, reason })}
    >
      <SeatedWarning vehicleId={id} keepsOwner />
    </ReasonDialog>
  );
}

export function RemoveVehicleDialog({ vehicle, onClose }: Closable & { vehicle: Vehicle }): ReactElement {
  return (
    <ReasonDialog
      title={`Remove ${plateOf(vehicle)}?`}
      description="Its ownership and grants end. Its history is kept, and it can be restored."
      action="Remove vehicle"
      danger
      onClose={onClose}
      onSubmit={(reason) => api.vehicles.remove({ id: vehicle.id, reason })}
    >
      <SeatedWarning vehicleId={vehicle.id} />
    </ReasonDialog>
  );
}
