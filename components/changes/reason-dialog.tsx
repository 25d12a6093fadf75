"use client";

import type { ReactElement } from "react";
import type { DialogProps } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import type { Receipt } from "@/lib/api/contract/base";
import { announce } from "./announce";

export function ReasonField({ defaultValue }: { defaultValue?: string }): ReactElement {
  return (
    <Field name="reason" label="Reason" optional>
      <Input defaultValue={defaultValue} placeholder="Kept in the audit log" />
    </Field>
  );
}

interface ReasonDialogProps extends Omit<DialogProps, "footer"> {
  action: string;
  danger?: boolean;
  disabled?: boolean;
  onSubmit: (reason: string) => Promise<Receipt>;
}

/** Asks before a change, takes a reason for it, and announces what it did. */
export function ReasonDialog({ onSubmit, children, ...dialog }: ReasonDialogProps): ReactElement {
  return (
    <FormDialog onSubmit={async (text) => announce(await onSubmit(text("reason")))} {...dialog}>
      {children}
      <ReasonField />
    </FormDialog>
  );
}
