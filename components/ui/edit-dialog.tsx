"use client";

import type { ReactElement } from "react";
import type { FieldValues } from "react-hook-form";
import { changedValues } from "./changed-values";
import { FormDialog, type FormDialogProps } from "./form-dialog";
import { useConflictNotice } from "./use-conflict-notice";
import type { Edit } from "./use-edit";

interface Versioned {
  id: string | number;
  version: number;
}

interface EditDialogProps<Row extends Versioned, Values extends FieldValues> extends Omit<
  FormDialogProps<Values>,
  "form" | "action" | "onSubmit" | "staysOpen"
> {
  edit: Edit<Row, Values>;
  /** Gets only what was changed, with the id and version that it was changed from. */
  onSave: (changes: Partial<Values> & Pick<Row, "id" | "version">) => Promise<unknown>;
}

export function EditDialog<Row extends Versioned, Values extends FieldValues>(
  props: EditDialogProps<Row, Values>,
): ReactElement {
  const { edit, onSave, disabled, children, ...dialog } = props;
  const { form, row, conflict, catchConflict } = edit;
  const { notice, isUnseen } = useConflictNotice(conflict);

  async function save(): Promise<void> {
    const changes = changedValues(form);
    if (Object.keys(changes).length > 0) await catchConflict(onSave({ ...changes, id: row.id, version: row.version }));
  }

  return (
    <FormDialog form={form} action="Save" disabled={disabled || isUnseen} onSubmit={save} {...dialog}>
      {children}
      {notice}
    </FormDialog>
  );
}
