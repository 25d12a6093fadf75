import type { ReactElement } from "react";
import { cn } from "./cn";

/** A person's initials. It is decoration: the name stands beside it. */
export function Avatar({ name, className }: { name: string; className?: string }): ReactElement {
  const initials =
    name
      .match(/(?<![\p{L}\p{M}'’-])\p{L}/gu)
      ?.slice(0, 2)
      .join("") ?? "?";
  return (
    <span
      aria-hidden
      data-initials={initials}
      className={cn(
        "inline-flex size-5 shrink-0 items-center justify-center rounded-full bg-ink/8 text-[9px] font-semibold text-muted uppercase before:content-[attr(data-initials)]",
        className,
      )}
    />
  );
}
