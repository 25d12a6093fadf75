"use client";

import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { CheckboxField } from "@/components/ui/checkbox-field";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { api } from "@/lib/api/client";
import { NewPasswordField } from "./new-password-field";

export function SetupForm({ token }: { token: string }): ReactElement {
  // The texts have no default, which would wipe what was typed before the script arrived.
  const form = useForm<{ name: string; email: string; password: string; demo: boolean }>({
    defaultValues: { demo: true },
  });
  return (
    <Form
      action="Create admin"
      form={form}
      onSubmit={(values) => api.setup.complete({ token, ...values })}
      onDone={() => location.replace("/")}
    >
      <Field name="name" label="Name">
        <Input {...form.register("name")} autoComplete="name" autoFocus />
      </Field>
      <Field name="email" label="Email">
        <Input {...form.register("email")} type="email" autoComplete="username" />
      </Field>
      <NewPasswordField />
      <CheckboxField
        name="demo"
        label="Start with the demo fleet"
        hint="Vehicles, characters and grants to try things on. Remove them later in Settings."
      />
    </Form>
  );
}
