"use client";

import { useEffect, useId, type FormEvent, type ReactElement, type ReactNode } from "react";
import { FormProvider, useFormState, type FieldValues, type Path, type UseFormReturn } from "react-hook-form";
import { editConflictOf, fieldErrorsOf } from "@/lib/api/errors";
import { Button } from "./button";
import { cn } from "./cn";
import { errorText } from "./error-text";
import { FailureNotice } from "./failure-notice";
import { FieldErrorsContext } from "./field";
import { withLocalTimes } from "./time-text";
import { useAction } from "./use-action";
import { useHydrated } from "./use-hydrated";

export interface SubmitProps<Values extends FieldValues> {
  form: UseFormReturn<Values>;
  /** The form waits for it, and shows why it failed. */
  onSubmit: (values: Values) => unknown;
  children?: ReactNode;
}

interface FormFieldsProps<Values extends FieldValues> extends SubmitProps<Values> {
  id: string;
  title: string;
  onDone?: () => void;
}

/** A form without its button. Each of the API's field errors goes beside its field, and any other underneath. */
export function FormFields<Values extends FieldValues>(props: FormFieldsProps<Values>): ReactElement {
  const { id, title, form, onSubmit, onDone, children } = props;
  const { errors, isSubmitting, submitCount } = useFormState({ control: form.control });
  const { mutateAsync } = useAction(onSubmit, onDone, title);

  // A picker has no input for the library to focus. Only once the errors are drawn can the first be found.
  useEffect(() => {
    if (submitCount > 0) document.getElementById(id)?.querySelector<HTMLElement>("[aria-invalid]")?.focus();
  }, [id, submitCount]);

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    event.stopPropagation();
    if (isSubmitting) return;
    const element = event.currentTarget;
    // A number field keeps refused text to itself, so the form still holds the value from before it.
    const refused = element.querySelector<HTMLElement>("[data-refused]");
    if (refused) return refused.focus();
    form.clearErrors();
    await form.handleSubmit((values) => mutateAsync(values).catch((error) => showError(form, element, error)))();
  }

  const messages = Object.fromEntries(Object.entries(errors).map(([name, error]) => [name, String(error?.message)]));
  return (
    <form id={id} method="post" noValidate onSubmit={submit} className="flex flex-col gap-4">
      <FormProvider {...form}>
        <FieldErrorsContext value={messages}>{children}</FieldErrorsContext>
      </FormProvider>
      {errors.root && <FailureNotice>{errors.root.message}</FailureNotice>}
    </form>
  );
}

function showError<Values extends FieldValues>(form: UseFormReturn<Values>, element: Element, error: Error): void {
  // An edit's dialog shows this one, with the way to go on.
  if (editConflictOf(error)) return;
  const shown = [...element.querySelectorAll<HTMLElement>("[data-field]")].map(({ dataset }) => dataset.field);
  const fields = Object.entries(fieldErrorsOf(error)).map(([name, text]) => [name, withLocalTimes(text)] as const);
  const unplaced = fields.length === 0 ? [errorText(error)] : [];
  for (const [apiName, message] of fields) {
    // The API takes `modelId` where a form holds the `model`.
    const name = [apiName, apiName.replace(/Id(s?)$/, "$1")].find((candidate) => shown.includes(candidate));
    if (name) form.setError(name as Path<Values>, { message });
    else unplaced.push(message);
  }
  if (unplaced.length > 0) form.setError("root", { message: unplaced.join(" ") });
}

interface FormProps<Values extends FieldValues> extends SubmitProps<Values> {
  /** The verb on the button. */
  action: string;
  onDone?: () => void;
  className?: string;
  buttonClassName?: string;
}

export function Form<Values extends FieldValues>(props: FormProps<Values>): ReactElement {
  const { action, className, buttonClassName, ...fields } = props;
  const id = useId();
  const { isSubmitting } = useFormState({ control: props.form.control });
  // Until its script has arrived, the browser would post the form by itself.
  const isReady = useHydrated();
  return (
    <div className={cn("flex flex-col gap-4", className)}>
      <FormFields id={id} title={action} {...fields} />
      <Button
        type="submit"
        form={id}
        variant="primary"
        busy={isSubmitting}
        disabled={!isReady}
        className={buttonClassName}
      >
        {action}
      </Button>
    </div>
  );
}
