"use client";

import { useId, type ReactElement } from "react";
import { ToggleLabel, type ToggleProps } from "./checkbox";
import { cn } from "./cn";

/** For a setting that takes effect at once. One that waits for a Save is a checkbox. */
export function Switch({ onChange, label, hint, className, ...rest }: ToggleProps): ReactElement {
  const id = useId();
  return (
    <div className={cn("flex items-start justify-between gap-3", className)}>
      {label && <ToggleLabel id={id} label={label} hint={hint} />}
      <span className="relative my-0.5 flex shrink-0">
        <input
          id={id}
          type="checkbox"
          role="switch"
          aria-describedby={hint ? `${id}-hint` : undefined}
          onChange={(event) => onChange(event.target.checked)}
          className="peer h-4 w-7 appearance-none rounded-full bg-faint/55 checked:bg-accent enabled:cursor-pointer disabled:opacity-50"
          {...rest}
        />
        <span className="pointer-events-none absolute top-0.5 left-0.5 size-3 rounded-full bg-white transition-transform peer-checked:translate-x-3" />
      </span>
    </div>
  );
}
