"use client";

import type { ReactElement } from "react";
import type { Named } from "@/lib/api/contract/refs";
import type { Closable } from "./dialog-host";
import { EditDialog } from "./edit-dialog";
import { Field } from "./field";
import { Input } from "./input";
import { useEdit } from "./use-edit";

type Row = Named & { version: number };

interface RenameDialogProps extends Closable {
  row: Row;
  hint?: string;
  rename: (row: Row) => Promise<unknown>;
}

export function RenameDialog({ row, hint, rename, onClose }: RenameDialogProps): ReactElement {
  const edit = useEdit(row, ({ name }) => ({ name }));
  return (
    <EditDialog
      title={`Rename ${edit.row.name}`}
      edit={edit}
      onSave={({ name, ...seen }) => rename({ ...seen, name: name! })}
      onClose={onClose}
    >
      <Field name="name" label="Name" hint={hint}>
        <Input {...edit.form.register("name")} />
      </Field>
    </EditDialog>
  );
}
