"use client";

import type { ReactElement } from "react";
import { useForm, useFormContext } from "react-hook-form";
import type { DialogProps } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import type { Receipt } from "@/lib/api/contract/base";
import { announce } from "./announce";

/** For a form that has a `reason`. */
export function ReasonField(): ReactElement {
  const { register } = useFormContext<{ reason: string }>();
  return (
    <Field name="reason" label="Reason" optional>
      <Input {...register("reason")} placeholder="Kept in the audit log" />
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
  const form = useForm({ defaultValues: { reason: "" } });
  return (
    <FormDialog form={form} onSubmit={async ({ reason }) => announce(await onSubmit(reason))} {...dialog}>
      {children}
      <ReasonField />
    </FormDialog>
  );
}
