"use client";

import type { LucideIcon } from "lucide-react";
import { useId, type ReactElement } from "react";
import { cn } from "./cn";

interface SegmentedProps<Value extends string> {
  label: string;
  value: Value | null;
  onChange: (value: Value) => void;
  options: readonly { value: Value; label: string; icon?: LucideIcon; iconOnly?: boolean }[];
  size?: "sm" | "md";
  disabled?: boolean;
  className?: string;
}

/** One of a few choices, all in view. It is a radio group, so the arrow keys move through it. */
export function Segmented<Value extends string>(props: SegmentedProps<Value>): ReactElement {
  const { label, value, onChange, options, size = "md", disabled, className } = props;
  const name = useId();
  return (
    <div
      role="radiogroup"
      aria-label={label}
      className={cn(
        "inline-flex shrink-0 rounded-md bg-hover p-0.5",
        size === "sm" ? "h-7 text-xs" : "h-8",
        disabled && "opacity-60",
        className,
      )}
    >
      {options.map(({ icon: Icon, ...option }) => (
        <label
          key={option.value}
          title={option.iconOnly ? option.label : undefined}
          className={cn(
            "relative flex grow items-center justify-center gap-1.5 rounded-[5px] font-medium whitespace-nowrap text-muted",
            "hover:text-ink has-checked:bg-surface has-checked:text-ink has-checked:shadow-control dark:has-checked:bg-line-strong",
            size === "sm" ? "px-2" : "px-2.5",
          )}
        >
          <input
            type="radio"
            name={name}
            disabled={disabled}
            checked={option.value === value}
            onChange={() => onChange(option.value)}
            className="absolute inset-0 size-full appearance-none rounded-[5px] enabled:cursor-pointer"
          />
          {Icon && <Icon className="size-3.5" />}
          <span className={cn(option.iconOnly && "sr-only")}>{option.label}</span>
        </label>
      ))}
    </div>
  );
}
