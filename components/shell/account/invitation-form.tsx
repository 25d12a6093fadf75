"use client";

import type { ReactElement } from "react";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { api } from "@/lib/api/client";
import { NewPasswordField } from "./new-password-field";

export function InvitationForm({ token, email }: { token: string; email: string }): ReactElement {
  return (
    <Form
      action="Set password and sign in"
      onSubmit={(text) => api.invitations.accept({ token, password: text("password") })}
      onDone={() => location.replace("/")}
    >
      <Field name="email" label="Email">
        <Input readOnly value={email} autoComplete="username" className="bg-sunken text-muted" />
      </Field>
      <NewPasswordField />
    </Form>
  );
}
