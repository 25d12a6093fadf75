"use client";

import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { toast } from "sonner";
import { RoleBadges } from "@/components/shell/roles-field";
import { useStaff } from "@/components/shell/staff";
import { Button } from "@/components/ui/button";
import { useOpenDialog, type Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { Properties, Property } from "@/components/ui/inspector";
import { Box, PageBody, PageHeader, Section } from "@/components/ui/page";
import { useZone } from "@/components/ui/zone";
import { api } from "@/lib/api/client";
import { ApiTokens } from "./api-tokens";
import { NewPasswordField } from "./new-password-field";

export function Account(): ReactElement {
  const { name, email, roles } = useStaff();
  const zone = useZone();
  const open = useOpenDialog();
  return (
    <>
      <PageHeader title="Account" />
      <PageBody className="max-w-3xl">
        <Section
          title="Profile"
          description="An admin can change your name and roles."
          actions={<Button onClick={() => open(PasswordDialog, {})}>Change password</Button>}
        >
          <Box className="p-4">
            <Properties>
              <Property label="Name">{name}</Property>
              <Property label="Email">{email}</Property>
              <Property label="Roles">
                <RoleBadges roles={roles} />
              </Property>
              <Property label="Time zone">{zone}, from this browser</Property>
            </Properties>
          </Box>
        </Section>
        <ApiTokens />
      </PageBody>
    </>
  );
}

function PasswordDialog({ onClose }: Closable): ReactElement {
  const form = useForm({ defaultValues: { currentPassword: "", password: "" } });
  return (
    <FormDialog
      title="Change your password"
      description="You stay signed in here, and are signed out everywhere else."
      action="Change password"
      onClose={onClose}
      form={form}
      onSubmit={async (passwords) => {
        await api.session.changePassword(passwords);
        toast.success("Your password is changed.");
      }}
    >
      <Field name="currentPassword" label="Current password">
        <Input {...form.register("currentPassword")} type="password" autoComplete="current-password" />
      </Field>
      <NewPasswordField label="New password" />
    </FormDialog>
  );
}
