"use client";

import type { ReactElement } from "react";
import { Button } from "./button";
import { Dialog, type DialogProps } from "./dialog";
import { FormFields, useForm, type Submit } from "./form";

interface FormDialogProps extends Omit<DialogProps, "footer"> {
  /** The verb on the button. */
  action: string;
  danger?: boolean;
  disabled?: boolean;
  /** For a form whose owner shows the outcome in its place. */
  staysOpen?: boolean;
  /** The dialog waits for it, then closes or shows why it failed. */
  onSubmit: Submit;
}

export function FormDialog(props: FormDialogProps): ReactElement {
  const { action, danger, disabled, staysOpen, onSubmit, children, ...dialog } = props;
  const form = useForm(onSubmit, staysOpen ? undefined : dialog.onClose);
  const footer = (
    <>
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button
        type="submit"
        form={form.id}
        variant={danger ? "danger" : "primary"}
        busy={form.isPending}
        disabled={disabled}
      >
        {action}
      </Button>
    </>
  );
  return (
    <Dialog footer={footer} {...dialog}>
      <FormFields form={form}>{children}</FormFields>
    </Dialog>
  );
}
