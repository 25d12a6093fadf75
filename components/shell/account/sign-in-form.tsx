"use client";

import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { addressAfterSignIn } from "@/components/shell/sign-in-path";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { api } from "@/lib/api/client";

export function SignInForm(): ReactElement {
  // No default values: they would wipe what was typed or filled in before the script arrived.
  const form = useForm<{ email: string; password: string }>();
  return (
    <Form
      action="Sign in"
      form={form}
      onSubmit={(values) => api.session.signIn(values)}
      onDone={() =>
        location.replace(addressAfterSignIn(new URLSearchParams(location.search).get("next"), location.origin))
      }
    >
      <Field name="email" label="Email">
        <Input {...form.register("email")} type="email" autoComplete="username" autoFocus />
      </Field>
      <Field name="password" label="Password">
        <Input {...form.register("password")} type="password" autoComplete="current-password" />
      </Field>
    </Form>
  );
}
