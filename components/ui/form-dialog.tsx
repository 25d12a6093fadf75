"use client";

import { useId, type ReactElement } from "react";
import { useFormState, type FieldValues } from "react-hook-form";
import { Button } from "./button";
import { Dialog, type DialogProps } from "./dialog";
import { FormFields, type SubmitProps } from "./form";

export interface FormDialogProps<Values extends FieldValues> extends Omit<DialogProps, "footer">, SubmitProps<Values> {
  /** The verb on the button. */
  action: string;
  danger?: boolean;
  disabled?: boolean;
  /** For a form whose owner shows the outcome in its place. */
  staysOpen?: boolean;
}

export function FormDialog<Values extends FieldValues>(props: FormDialogProps<Values>): ReactElement {
  const { form, action, danger, disabled, staysOpen, onSubmit, children, ...dialog } = props;
  const id = useId();
  const { isSubmitting } = useFormState({ control: form.control });
  const footer = (
    <>
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button type="submit" form={id} variant={danger ? "danger" : "primary"} busy={isSubmitting} disabled={disabled}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog footer={footer} {...dialog}>
      <FormFields
        id={id}
        title={dialog.title}
        form={form}
        onSubmit={onSubmit}
        onDone={staysOpen ? undefined : dialog.onClose}
      >
        {children}
      </FormFields>
    </Dialog>
  );
}
