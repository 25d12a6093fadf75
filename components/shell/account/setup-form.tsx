"use client";

import { useState, type ReactElement } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { api } from "@/lib/api/client";
import { NewPasswordField } from "./new-password-field";

export function SetupForm({ token }: { token: string }): ReactElement {
  const [demo, setDemo] = useState(true);
  return (
    <Form
      action="Create admin"
      onSubmit={(text) =>
        api.setup.complete({ token, name: text("name"), email: text("email"), password: text("password"), demo })
      }
      onDone={() => location.replace("/")}
    >
      <Field name="name" label="Name">
        <Input autoComplete="name" autoFocus />
      </Field>
      <Field name="email" label="Email">
        <Input type="email" autoComplete="username" />
      </Field>
      <NewPasswordField />
      <Checkbox
        label="Start with the demo fleet"
        hint="Vehicles, characters and grants to try things on. Remove them later in Settings."
        checked={demo}
        onChange={setDemo}
      />
    </Form>
  );
}
