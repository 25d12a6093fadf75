import type { ReactElement } from "react";
import { useFormContext } from "react-hook-form";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

interface CodeFieldProps {
  /** While an app is being set up there are no recovery codes, so a phone can show its number pad. */
  appOnly?: boolean;
  autoFocus?: boolean;
}

export function CodeField({ appOnly, autoFocus }: CodeFieldProps): ReactElement {
  const { register } = useFormContext<{ code: string }>();
  return (
    <Field
      name="code"
      label="Code"
      hint={appOnly ? "The six digits that the app now shows." : "From your authenticator app, or a recovery code."}
    >
      <Input
        {...register("code")}
        autoComplete="one-time-code"
        autoCapitalize="none"
        spellCheck={false}
        inputMode={appOnly ? "numeric" : "text"}
        autoFocus={autoFocus}
        className="font-mono"
      />
    </Field>
  );
}
