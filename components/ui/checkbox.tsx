"use client";

import { Check, Minus } from "lucide-react";
import { useId, type ComponentProps, type ReactElement, type ReactNode } from "react";
import { cn } from "./cn";

export interface ToggleProps extends Omit<ComponentProps<"input">, "onChange" | "type"> {
  checked: boolean;
  onChange: (checked: boolean) => void;
  /** Without one, give an `aria-label`. */
  label?: ReactNode;
  hint?: ReactNode;
}

interface CheckboxProps extends Omit<ToggleProps, "onChange"> {
  onChange: (checked: boolean, click: MouseEvent) => void;
  indeterminate?: boolean;
}

export function Checkbox(props: CheckboxProps): ReactElement {
  const { onChange, label, hint, indeterminate = false, className, ...rest } = props;
  const id = useId();
  const Mark = indeterminate ? Minus : Check;
  return (
    <div className={cn("flex items-start gap-2", className)}>
      <span className="relative my-0.5 flex size-4 shrink-0">
        <input
          id={id}
          type="checkbox"
          ref={(input) => {
            if (input) input.indeterminate = indeterminate;
          }}
          aria-describedby={hint ? `${id}-hint` : undefined}
          onChange={(event) => onChange(event.target.checked, event.nativeEvent as MouseEvent)}
          className="size-4 appearance-none rounded border border-faint/60 bg-surface checked:border-accent checked:bg-accent indeterminate:border-accent indeterminate:bg-accent enabled:cursor-pointer disabled:opacity-50"
          {...rest}
        />
        {(rest.checked || indeterminate) && (
          <Mark className="pointer-events-none absolute top-0.5 left-0.5 size-3 stroke-3 text-white" />
        )}
      </span>
      {label && <ToggleLabel id={id} label={label} hint={hint} />}
    </div>
  );
}

export function ToggleLabel({ id, label, hint }: { id: string; label: ReactNode; hint: ReactNode }): ReactElement {
  return (
    <div className="min-w-0">
      <label htmlFor={id}>{label}</label>
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}
