"use client";

import type { ComponentProps, ReactElement } from "react";
import { cn } from "./cn";
import { useFieldControl } from "./field";

/** On a phone the text is 16px, below which Safari zooms in on a focused field. */
export const CONTROL_CLASS = cn(
  "h-8 w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-sm text-ink shadow-control",
  "-outline-offset-1 placeholder:text-faint disabled:opacity-60 aria-invalid:border-danger ios:text-base",
);

export function Input({ className, ...rest }: ComponentProps<"input">): ReactElement {
  return <input autoComplete="off" {...useFieldControl()} className={cn(CONTROL_CLASS, className)} {...rest} />;
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">): ReactElement {
  return (
    <textarea rows={3} {...useFieldControl()} className={cn(CONTROL_CLASS, "h-auto py-1.5", className)} {...rest} />
  );
}
