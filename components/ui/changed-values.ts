import type { FieldValues, Path, PathValue, UseFormReturn } from "react-hook-form";

type Form<Values extends FieldValues> = Pick<
  UseFormReturn<Values>,
  "getValues" | "getFieldState" | "resetField" | "setValue"
>;

/** The fields that differ from those that the form opened with. */
export function changedValues<Values extends FieldValues>(form: Form<Values>): Partial<Values> {
  const fields = Object.entries(form.getValues());
  return Object.fromEntries(
    fields.filter(([name]) => form.getFieldState(name as Path<Values>).isDirty),
  ) as Partial<Values>;
}

/** Moves a form from the values that it opened with to newer ones, with the person's changes on top. */
export function rebase<Values extends FieldValues>(form: Form<Values>, opened: Values, newer: Values): void {
  const changed = changedValues(form);
  for (const name of Object.keys(newer) as Path<Values>[]) {
    const own = changed[name];
    form.resetField(name, { defaultValue: newer[name] });
    if (own === undefined) continue;
    const merged = Array.isArray(own) ? mergeTicks(opened[name], own, newer[name]) : own;
    form.setValue(name, merged as PathValue<Values, Path<Values>>, { shouldDirty: true });
  }
}

/** Only the boxes that the person ticked or unticked count as theirs, so a role that was revoked stays revoked. */
function mergeTicks(opened: unknown[], own: unknown[], newer: unknown[]): unknown[] {
  const kept = newer.filter((item) => own.includes(item) || !opened.includes(item));
  return [...new Set([...kept, ...own.filter((item) => !opened.includes(item))])];
}
