"use client";

import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactElement } from "react";
import { Controller, useForm, useWatch } from "react-hook-form";
import { SeatedWarning } from "@/components/occupancy/seated-warning";
import { plateOf } from "@/components/ui/links";
import { ReasonDialog } from "@/components/changes/reason-dialog";
import { Checkbox } from "@/components/ui/checkbox";
import { count } from "@/components/ui/count";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { pathTo } from "@/components/ui/paths";
import { CharacterPicker, ModelPicker } from "@/components/ui/pickers";
import { api, queries } from "@/lib/api/client";
import type { Named } from "@/lib/api/contract/refs";
import type { Vehicle } from "@/lib/api/contract/vehicles";
import { overridesText } from "@/lib/layout/overrides";

interface VehicleValues {
  id: string;
  plate: string;
  model: Named | null;
  owner: Named | null;
  keepOverrides: boolean;
}

/** Edits the vehicle, or without one adds a new one and opens its page. */
export function VehicleDialog({ vehicle, onClose }: Closable & { vehicle?: Vehicle }): ReactElement {
  const form = useForm<VehicleValues>({
    defaultValues: {
      id: "",
      plate: vehicle?.plate ?? "",
      model: vehicle?.model ?? null,
      owner: null,
      keepOverrides: false,
    },
  });
  const router = useRouter();
  const chosen = useWatch({ control: form.control, name: "model" });
  const changesModel = vehicle !== undefined && chosen?.id !== vehicle.model?.id;
  const { data: detail } = useQuery(
    queries.vehicles.get.queryOptions({ input: { id: vehicle?.id ?? "" }, enabled: vehicle !== undefined }),
  );
  const overrides = changesModel && detail && overridesText(detail.overrides);

  async function save({ id, plate, model, owner, keepOverrides }: VehicleValues): Promise<void> {
    if (vehicle) {
      await api.vehicles.update({
        id: vehicle.id,
        plate,
        modelId: model?.id,
        keepOverrides,
        expectedOverrides: detail?.overrides,
      });
      return;
    }
    const added = await api.vehicles.create({ id, plate, modelId: model!.id, ownerId: owner?.id });
    router.push(pathTo("vehicle", added.id));
  }

  return (
    <FormDialog
      title={vehicle ? `Edit ${plateOf(vehicle)}` : "Add a vehicle"}
      action={vehicle ? "Save" : "Add vehicle"}
      disabled={changesModel && !detail}
      onClose={onClose}
      form={form}
      onSubmit={save}
    >
      <Field name="plate" label="Plate">
        <Input {...form.register("plate")} placeholder="TAXI-12" spellCheck={false} />
      </Field>
      {!vehicle && (
        <Field name="id" label="Game id" hint="As the game knows this vehicle. It cannot be changed later.">
          <Input {...form.register("id")} spellCheck={false} className="font-mono" />
        </Field>
      )}
      <Field
        name="model"
        label="Model"
        hint={vehicle?.reportedModel && `A game server calls it ${vehicle.reportedModel}.`}
      >
        <Controller
          control={form.control}
          name="model"
          rules={{ required: !vehicle && "Choose a model." }}
          render={({ field: { value, onChange } }) => <ModelPicker value={value} onChange={onChange} />}
        />
      </Field>
      {overrides && (
        <Controller
          control={form.control}
          name="keepOverrides"
          render={({ field: { value, onChange } }) => (
            <Notice tone="warning">
              Changing the model {value ? "keeps" : "ends"} {overrides}, which may not fit {chosen?.name}.
              <Checkbox label="Keep the overrides" checked={value} onChange={onChange} className="mt-2" />
            </Notice>
          )}
        />
      )}
      {!vehicle && (
        <Field name="owner" label="Owner" optional>
          <Controller
            control={form.control}
            name="owner"
            render={({ field: { value, onChange } }) => <CharacterPicker value={value} onChange={onChange} clearable />}
          />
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
