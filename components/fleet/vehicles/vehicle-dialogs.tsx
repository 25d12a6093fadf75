"use client";

import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactElement } from "react";
import { Controller, useForm, useFormContext, useWatch } from "react-hook-form";
import { PreviewDialog } from "@/components/changes/preview-dialog";
import { GranteeField } from "@/components/fleet/grants/grant-fields";
import { SeatedWarning } from "@/components/occupancy/seated-warning";
import { EditDialog } from "@/components/ui/edit-dialog";
import { plateOf } from "@/components/ui/links";
import { Checkbox } from "@/components/ui/checkbox";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { pathTo } from "@/components/ui/paths";
import { ModelPicker } from "@/components/ui/pickers";
import { useEdit } from "@/components/ui/use-edit";
import { api, queries } from "@/lib/api/client";
import type { Grantee, Named } from "@/lib/api/contract/refs";
import type { Vehicle } from "@/lib/api/contract/vehicles";
import { overridesText } from "@/lib/vehicle/overrides";
import { ownerInput } from "./owner";

interface NewVehicle {
  id: string;
  plate: string;
  model: Named | null;
  owner: Grantee | null;
}

/** `vehicle` is the one being edited. A new one is asked for its id as well. */
function VehicleFields({ vehicle }: { vehicle?: Vehicle }): ReactElement {
  const { register, control } = useFormContext<NewVehicle>();
  return (
    <>
      <Field name="plate" label="Plate">
        <Input {...register("plate")} placeholder="TAXI-12" spellCheck={false} />
      </Field>
      {!vehicle && (
        <Field name="id" label="Game id" hint="As the game knows this vehicle. It cannot be changed later.">
          <Input {...register("id")} spellCheck={false} className="font-mono" />
        </Field>
      )}
      <Field
        name="model"
        label="Model"
        hint={vehicle?.reportedModel && `A game server calls it ${vehicle.reportedModel}.`}
      >
        <Controller
          control={control}
          name="model"
          rules={{ required: !vehicle && "Choose a model." }}
          render={({ field: { value, onChange } }) => <ModelPicker value={value} onChange={onChange} />}
        />
      </Field>
    </>
  );
}

/** Adds a vehicle and opens its page. */
export function AddVehicleDialog({ onClose }: Closable): ReactElement {
  const router = useRouter();
  const form = useForm<NewVehicle>({ defaultValues: { id: "", plate: "", model: null, owner: null } });

  async function add({ model, owner, ...values }: NewVehicle): Promise<void> {
    const { id } = await api.vehicles.create({ ...values, modelId: model!.id, ...ownerInput(owner) });
    router.push(pathTo("vehicle", id));
  }

  return (
    <FormDialog title="Add a vehicle" action="Add vehicle" onClose={onClose} form={form} onSubmit={add}>
      <VehicleFields />
      <Controller
        control={form.control}
        name="owner"
        render={({ field: { value, onChange } }) => (
          <GranteeField name="owner" label="Owner" optional value={value} onChange={onChange} />
        )}
      />
    </FormDialog>
  );
}

export function EditVehicleDialog({ vehicle, onClose }: Closable & { vehicle: Vehicle }): ReactElement {
  const edit = useEdit(vehicle, ({ plate, model }) => ({ plate: plate ?? "", model, keepOverrides: false }));
  const { control } = edit.form;
  const chosen = useWatch({ control, name: "model" });
  const changesModel = chosen?.id !== edit.row.model?.id;
  const { data: detail } = useQuery(queries.vehicles.get.queryOptions({ input: { id: vehicle.id } }));
  const overrides = changesModel && detail && overridesText(detail.overrides);

  return (
    <EditDialog
      title={`Edit ${plateOf(edit.row)}`}
      edit={edit}
      disabled={changesModel && !detail}
      onClose={onClose}
      onSave={({ model, ...changes }) =>
        api.vehicles.update({
          ...changes,
          ...(changesModel && { modelId: model?.id, expectedOverrides: detail?.overrides }),
        })
      }
    >
      <VehicleFields vehicle={edit.row} />
      {overrides && (
        <Controller
          control={control}
          name="keepOverrides"
          render={({ field: { value, onChange } }) => (
            <Notice tone="warning">
              Changing the model {value ? "keeps" : "ends"} {overrides}, which may not fit {chosen?.name}.
              <Checkbox label="Keep the overrides" checked={value} onChange={onChange} className="mt-2" />
            </Notice>
          )}
        />
      )}
    </EditDialog>
  );
}

export function ChangeLocksDialog({ vehicle, onClose }: Closable & { vehicle: Vehicle }): ReactElement {
  const { id } = vehicle;
  return (
    <PreviewDialog
      title={`Change the locks of ${plateOf(vehicle)}?`}
      description="All of its grants are revoked. An owner keeps the vehicle."
      action="Change the locks"
      danger
      onClose={onClose}
      input={{ id }}
      preview={api.vehicles.previewChangeLocks}
      apply={api.vehicles.changeLocks}
    >
      <SeatedWarning vehicleId={id} keepsOwner keepsOwningGroup />
    </PreviewDialog>
  );
}

export function RemoveVehicleDialog({ vehicle, onClose }: Closable & { vehicle: Vehicle }): ReactElement {
  return (
    <PreviewDialog
      title={`Remove ${plateOf(vehicle)}?`}
      description="Its ownership and grants end. Its history is kept, and it can be restored."
      action="Remove vehicle"
      danger
      onClose={onClose}
      input={{ id: vehicle.id }}
      preview={api.vehicles.previewRemove}
      apply={api.vehicles.remove}
    >
      <SeatedWarning vehicleId={vehicle.id} />
    </PreviewDialog>
  );
}
