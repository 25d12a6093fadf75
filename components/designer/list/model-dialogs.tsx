"use client";

import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { ReasonDialog } from "@/components/changes/reason-dialog";
import { count } from "@/components/ui/count";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { api } from "@/lib/api/client";
import type { Model } from "@/lib/api/contract/models";

export function RenameModelDialog({ model, onClose }: Closable & { model: Model }): ReactElement {
  const form = useForm({ defaultValues: { name: model.name } });
  return (
    <FormDialog
      title={`Rename ${model.name}`}
      action="Save"
      onClose={onClose}
      form={form}
      onSubmit={({ name }) => api.models.update({ id: model.id, name })}
    >
      <Field name="name" label="Name" hint="Game servers and sheets know a model by its name.">
        <Input {...form.register("name")} />
      </Field>
    </FormDialog>
  );
}

export function RemoveModelDialog({ model, onClose }: Closable & { model: Model }): ReactElement {
  const { id, name, vehicleCount } = model;
  return (
    <ReasonDialog
      title={`Remove ${name}?`}
      description={
        vehicleCount > 0
          ? `${name} is the model of ${count(vehicleCount, "vehicle")}. It can be removed once it has none.`
          : "Its revisions are kept, and it can be restored."
      }
      action="Remove model"
      danger
      disabled={vehicleCount > 0}
      onClose={onClose}
      onSubmit={(reason) => api.models.remove({ id, reason })}
    />
  );
}
