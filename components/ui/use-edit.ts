import { useState } from "react";
import { useForm, type DefaultValues, type FieldValues, type UseFormReturn } from "react-hook-form";
import { editConflictOf } from "@/lib/api/errors";
import { rebase } from "./changed-values";

export interface Edit<Row, Values extends FieldValues> {
  form: UseFormReturn<Values>;
  /** As the person has seen it: when the form opened, or at its last conflict. */
  row: Row;
  /** Why the last request was refused, if someone else had changed the same field. */
  conflict: Error | undefined;
  /** Passes a request's outcome on. After a conflict, the form stands on the row as it is now. */
  catchConflict: <Result>(request: Promise<Result>) => Promise<Result>;
}

/** A form for a row that others may edit at the same time. */
export function useEdit<Row extends { version: number }, Values extends FieldValues>(
  opened: Row,
  valuesOf: (row: Row) => Values,
): Edit<Row, Values> {
  const [{ row, conflict }, setSeen] = useState<{ row: Row; conflict?: Error }>({ row: opened });
  const form = useForm<Values>({ defaultValues: valuesOf(opened) as DefaultValues<Values> });

  async function catchConflict<Result>(request: Promise<Result>): Promise<Result> {
    try {
      return await request;
    } catch (error) {
      const current = editConflictOf<Row>(error)?.current;
      if (current) {
        rebase(form, valuesOf(row), valuesOf(current));
        setSeen({ row: current, conflict: error as Error });
      }
      throw error;
    }
  }

  return { form, row, conflict, catchConflict };
}
