"use client";

import { useState, type ReactElement } from "react";
import { useForm } from "react-hook-form";
import { addressAfterSignIn } from "@/components/shell/sign-in-path";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { api } from "@/lib/api/client";
import { isCodeRequired } from "@/lib/api/errors";
import type { ProviderId } from "@/lib/api/providers";
import { CodeField } from "./code-field";
import { ProviderButtons } from "./provider-buttons";

interface Credentials {
  email: string;
  password: string;
  code?: string;
}

export function SignInForm({ providers }: { providers: ProviderId[] }): ReactElement {
  // No default values: they would wipe what was typed or filled in before the script arrived.
  const form = useForm<Credentials>();
  const [needsCode, setNeedsCode] = useState(false);

  async function signIn(credentials: Credentials): Promise<void> {
    try {
      await api.session.signIn(credentials);
      location.replace(addressAfterSignIn(new URLSearchParams(location.search).get("next"), location.origin));
    } catch (error) {
      if (!isCodeRequired(error)) throw error;
      setNeedsCode(true);
    }
  }

  return (
    <>
      <Form action="Sign in" form={form} onSubmit={signIn}>
        <Field name="email" label="Email">
          <Input {...form.register("email")} type="email" autoComplete="username" autoFocus />
        </Field>
        <Field name="password" label="Password">
          <Input {...form.register("password")} type="password" autoComplete="current-password" />
        </Field>
        {needsCode && <CodeField autoFocus />}
      </Form>
      {!needsCode && <ProviderButtons providers={providers} />}
    </>
  );
}
