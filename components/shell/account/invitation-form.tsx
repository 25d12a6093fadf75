"use client";

import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { api } from "@/lib/api/client";
import { CodeField } from "./code-field";
import { NewPasswordField } from "./new-password-field";

interface InvitationFormProps {
  token: string;
  email: string;
  needsCode: boolean;
}

export function InvitationForm({ token, email, needsCode }: InvitationFormProps): ReactElement {
  // No default values: they would wipe what was typed or filled in before the script arrived.
  const form = useForm<{ password: string; code?: string }>();
  return (
    <Form
      action="Set password and sign in"
      form={form}
      onSubmit={(values) => api.invitations.accept({ token, ...values })}
      onDone={() => location.replace("/")}
    >
      <Field name="email" label="Email">
        <Input readOnly value={email} autoComplete="username" className="bg-sunken text-muted" />
      </Field>
      <NewPasswordField />
      {needsCode && <CodeField />}
    </Form>
  );
}
