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
  /** The dialog waits for it, then closes or shows why it failed. */
  onSubmit: Submit;
}

export function FormDialog({ action, danger, disabled, onSubmit, children, ...dialog }: FormDialogProps): ReactElement {
  const form = useForm(onSubmit, dialog.onClose);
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
