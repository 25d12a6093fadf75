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
import { api } from "@/lib/api/client";
import type { Group } from "@/lib/api/contract/groups";

/** Renames the group, or without one adds a new one and opens its page. */
export function GroupDialog({ group, onClose }: Closable & { group?: Group }): ReactElement {
  const router = useRouter();
  const form = useForm({ defaultValues: { name: group?.name ?? "" } });

  async function save(name: string): Promise<void> {
    if (group) await api.groups.update({ id: group.id, name });
    else router.push(pathTo("group", (await api.groups.create({ name })).id));
  }

  return (
    <FormDialog
      title={group ? `Rename ${group.name}` : "Add a group"}
      action={group ? "Save" : "Add group"}
      onClose={onClose}
      form={form}
      onSubmit={({ name }) => save(name)}
    >
      <Field name="name" label="Name">
        <Input {...form.register("name")} placeholder="Police" />
      </Field>
    </FormDialog>
  );
}

export function RemoveGroupDialog({ group, onClose }: Closable & { group: Group }): ReactElement {
  const { id, name } = group;
  return (
    <PreviewDialog
      title={`Remove ${name}?`}
      description="Its grants and memberships end. Its history is kept, and it can be restored."
      action="Remove group"
      danger
      onClose={onClose}
      input={{ id }}
      preview={api.groups.previewRemove}
      apply={api.groups.remove}
    >
      <SeatedWarning groupId={id} />
    </PreviewDialog>
  );
}
