import type { ReactElement } from "react";
import { useFormContext } from "react-hook-form";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { MIN_PASSWORD_LENGTH } from "@/lib/api/contract/staff";

// Importing the value would bring the contract's schemas into the page. Its type keeps the two equal.
const MIN_LENGTH: typeof MIN_PASSWORD_LENGTH = 10;

export function NewPasswordField({ label = "Password" }: { label?: string }): ReactElement {
  const { register } = useFormContext<{ password: string }>();
  return (
    <Field name="password" label={label} hint={`At least ${MIN_LENGTH} characters.`}>
      <Input {...register("password")} type="password" autoComplete="new-password" />
    </Field>
  );
}
