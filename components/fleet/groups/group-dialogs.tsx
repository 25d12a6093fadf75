"use client";

import { useRouter } from "next/navigation";
import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { PreviewDialog } from "@/components/changes/preview-dialog";
import { SeatedWarning } from "@/components/occupancy/seated-warning";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { pathTo } from "@/components/ui/paths";
import { RenameDialog } from "@/components/ui/rename-dialog";
import { api } from "@/lib/api/client";
import type { Group } from "@/lib/api/contract/groups";

/** Adds a group and opens its page. */
export function AddGroupDialog({ onClose }: Closable): ReactElement {
  const router = useRouter();
  const form = useForm({ defaultValues: { name: "" } });
  return (
    <FormDialog
      title="Add a group"
      action="Add group"
      onClose={onClose}
      form={form}
      onSubmit={async (values) => router.push(pathTo("group", (await api.groups.create(values)).id))}
    >
      <Field name="name" label="Name">
        <Input {...form.register("name")} placeholder="Police" />
      </Field>
    </FormDialog>
  );
}

export function RenameGroupDialog({ group, onClose }: Closable & { group: Group }): ReactElement {
  return <RenameDialog row={group} rename={api.groups.update} onClose={onClose} />;
}

export function RemoveGroupDialog({ group, onClose }: Closable & { group: Group }): ReactElement {
  const { id, name, vehiclesOwned } = group;
  return (
    <PreviewDialog
      title={`Remove ${name}?`}
      description={`Its grants and memberships end.${vehiclesOwned > 0 ? " Its vehicles are left without an owner, which ends their grants." : ""} Its history is kept, and it can be restored.`}
      action="Remove group"
      danger
      onClose={onClose}
      input={{ id }}
      preview={api.groups.previewRemove}
      apply={api.groups.remove}
    >
      <SeatedWarning groupId={id} withItsVehicles />
    </PreviewDialog>
  );
}
