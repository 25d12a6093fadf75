"use client";

import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { toast } from "sonner";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { api } from "@/lib/api/client";
import { NewPasswordField } from "./new-password-field";

export function PasswordDialog({ hasPassword, onClose }: Closable & { hasPassword: boolean }): ReactElement {
  const form = useForm({ defaultValues: { currentPassword: "", password: "" } });
  return (
    <FormDialog
      title={hasPassword ? "Change your password" : "Set a password"}
      description="You stay signed in here, and are signed out everywhere else."
      action={hasPassword ? "Change password" : "Set password"}
      onClose={onClose}
      form={form}
      onSubmit={async (passwords) => {
        await api.session.changePassword(passwords);
        toast.success(`Your password is ${hasPassword ? "changed" : "set"}.`);
      }}
    >
      {hasPassword && (
        <Field name="currentPassword" label="Current password">
          <Input {...form.register("currentPassword")} type="password" autoComplete="current-password" />
        </Field>
      )}
      <NewPasswordField label="New password" />
    </FormDialog>
  );
}
