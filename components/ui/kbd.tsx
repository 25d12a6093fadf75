import type { ComponentProps, ReactElement } from "react";
import { cn } from "./cn";

export function Kbd({ className, ...rest }: ComponentProps<"kbd">): ReactElement {
  return (
    <kbd
      className={cn(
        "inline-flex h-4.5 min-w-4.5 items-center justify-center rounded border border-line-strong bg-sunken px-1",
        "font-sans text-2xs font-medium whitespace-nowrap text-muted",
        className,
      )}
      {...rest}
    />
  );
}
