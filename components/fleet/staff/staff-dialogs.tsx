"use client";

import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { RolesField } from "@/components/shell/roles-field";
import { Button } from "@/components/ui/button";
import { CopyBox } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { useOpenDialog, type Closable } from "@/components/ui/dialog-host";
import { EditDialog } from "@/components/ui/edit-dialog";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { formatTime } from "@/components/ui/time-text";
import { useEdit } from "@/components/ui/use-edit";
import type { Role } from "@/lib/access/roles";
import { api } from "@/lib/api/client";
import type { OneTimeLink, StaffMember } from "@/lib/api/contract/staff";

export function InviteDialog({ onClose }: Closable): ReactElement {
  const form = useForm({ defaultValues: { name: "", email: "", roles: [] as Role[] } });
  const open = useOpenDialog();
  return (
    <FormDialog
      title="Invite someone"
      description="Motorpool sends no email. You get a link to pass on."
      action="Make link"
      onClose={onClose}
      form={form}
      onSubmit={async (values) => open(LinkDialog, await api.staff.invite(values))}
    >
      <Field name="name" label="Name">
        <Input {...form.register("name")} />
      </Field>
      <Field name="email" label="Email" hint="They sign in with it.">
        <Input {...form.register("email")} type="email" />
      </Field>
      <RolesField />
    </FormDialog>
  );
}

export function EditStaffDialog({ member, onClose }: Closable & { member: StaffMember }): ReactElement {
  const edit = useEdit(member, ({ name, email, roles }) => ({ name, email, roles }));
  return (
    <EditDialog
      title={`Edit ${edit.row.name}`}
      description="New roles take effect at once, also on their open pages."
      edit={edit}
      onSave={api.staff.update}
      onClose={onClose}
    >
      <Field name="name" label="Name">
        <Input {...edit.form.register("name")} />
      </Field>
      <Field name="email" label="Email" hint="They give it with their password.">
        <Input {...edit.form.register("email")} type="email" />
      </Field>
      <RolesField />
    </EditDialog>
  );
}

export function LinkDialog({ name, link, onClose }: Closable & { name: string; link: OneTimeLink }): ReactElement {
  return (
    <Dialog
      title={`Send ${name} this link`}
      description={`With it they choose how to sign in. It works once, until ${formatTime(link.expiresAt)}, and is not shown again.`}
      onClose={onClose}
      footer={<Button onClick={onClose}>Done</Button>}
    >
      <CopyBox text={location.origin + link.path} label="Copy the link" />
    </Dialog>
  );
}
