"use client";

import { ORPCError } from "@orpc/client";
import { useEffect, useId, useRef, useState, type ComponentProps, type ReactElement, type ReactNode } from "react";
import { fieldErrorsOf } from "@/lib/api/errors";
import { Button } from "./button";
import { cn } from "./cn";
import { errorText } from "./error-text";
import { FieldErrorsContext } from "./field";
import { Notice } from "./notice";
import { useAction } from "./use-action";
import { useHydrated } from "./use-hydrated";

/** `text("plate")` is what stands in `<Field name="plate">`, so a plain input needs no state. */
export type Submit = (text: (name: string) => string) => unknown;

/** Stops a submission, with a message beside the named field, if there is no value. */
export function required<Value>(value: Value | null | undefined, field: string, message: string): Value {
  if (value == null) throw new ORPCError("BAD_REQUEST", { message, data: { fields: { [field]: message } } });
  return value;
}

export interface FormState {
  id: string;
  submit: (form: HTMLFormElement) => void;
  isPending: boolean;
  error: Error | null;
}

export function useForm(onSubmit: Submit, onDone?: () => void): FormState {
  const id = useId();
  const { mutate, isPending, error } = useAction((form: HTMLFormElement) => {
    const values = new FormData(form);
    return onSubmit((name) => String(values.get(name) ?? ""));
  }, onDone);
  return { id, submit: mutate, isPending, error };
}

/** Puts each of the API's field errors beside its field, and whatever belongs to none of them underneath. */
export function FormFields({ form, className, children }: ComponentProps<"div"> & { form: FormState }): ReactElement {
  const element = useRef<HTMLFormElement>(null);
  const [unplaced, setUnplaced] = useState("");
  const { error } = form;

  useEffect(() => {
    const fields = Object.entries(fieldErrorsOf(error));
    const lost = fields.filter(([name]) => !element.current?.querySelector(`[data-field="${CSS.escape(name)}"]`));
    setUnplaced(error && fields.length === 0 ? errorText(error) : lost.map(([, message]) => message).join(" "));
    element.current?.querySelector<HTMLElement>("[aria-invalid]")?.focus();
  }, [error]);

  return (
    <form
      id={form.id}
      ref={element}
      method="post"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        if (!form.isPending) form.submit(event.currentTarget);
      }}
      className={cn("flex flex-col gap-4", className)}
    >
      <FieldErrorsContext value={fieldErrorsOf(error)}>{children}</FieldErrorsContext>
      {unplaced && <Notice tone="danger">{unplaced}</Notice>}
    </form>
  );
}

interface FormProps {
  /** The verb on the button. */
  action: string;
  onSubmit: Submit;
  onDone?: () => void;
  className?: string;
  buttonClassName?: string;
  children: ReactNode;
}

export function Form({ action, onSubmit, onDone, className, buttonClassName, children }: FormProps): ReactElement {
  const form = useForm(onSubmit, onDone);
  // Until its script has arrived, the browser would post the form by itself.
  const isReady = useHydrated();
  return (
    <div className={cn("flex flex-col gap-4", className)}>
      <FormFields form={form}>{children}</FormFields>
      <Button
        type="submit"
        form={form.id}
        variant="primary"
        busy={form.isPending}
        disabled={!isReady}
        className={buttonClassName}
      >
        {action}
      </Button>
    </div>
  );
}
