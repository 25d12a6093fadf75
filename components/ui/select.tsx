"use client";

import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";
import { cn } from "./cn";
import { useFieldControl } from "./field";
import { CONTROL_CLASS } from "./input";

interface SelectProps<Value extends string> extends Omit<ComponentProps<"select">, "value" | "onChange"> {
  value: Value;
  onChange: (value: Value) => void;
  options: readonly { value: Value; label: string; disabled?: boolean }[];
}

/** The browser's own select: it costs no script, and a phone shows its native list. */
export function Select<Value extends string>(props: SelectProps<Value>): ReactElement {
  const { options, onChange, className, ...rest } = props;
  return (
    <div className={cn("relative min-w-0", className)}>
      <select
        {...useFieldControl()}
        onChange={(event) => onChange(event.target.value as Value)}
        className={cn(CONTROL_CLASS, "appearance-none truncate pr-7")}
        {...rest}
      >
        {options.map(({ value, label, disabled }) => (
          <option key={value} value={value} disabled={disabled}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-faint" />
    </div>
  );
}
