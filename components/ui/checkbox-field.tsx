"use client";

import type { ReactElement } from "react";
import { useController } from "react-hook-form";
import { Checkbox, type ToggleProps } from "./checkbox";

/** A checkbox that the surrounding form holds under `name`. */
export function CheckboxField({ name, ...text }: { name: string } & Pick<ToggleProps, "label" | "hint">): ReactElement {
  const { field } = useController({ name });
  return <Checkbox {...text} checked={field.value} onChange={(checked) => field.onChange(checked)} />;
}
