"use client";

import type { ReactElement } from "react";
import { addressAfterSignIn } from "@/components/shell/sign-in-path";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { api } from "@/lib/api/client";

export function SignInForm(): ReactElement {
  return (
    <Form
      action="Sign in"
      onSubmit={(text) => api.session.signIn({ email: text("email"), password: text("password") })}
      onDone={() =>
        location.replace(addressAfterSignIn(new URLSearchParams(location.search).get("next"), location.origin))
      }
    >
      <Field name="email" label="Email">
        <Input type="email" autoComplete="username" autoFocus />
      </Field>
      <Field name="password" label="Password">
        <Input type="password" autoComplete="current-password" />
      </Field>
    </Form>
  );
}
