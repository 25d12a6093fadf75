import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";
import { cn } from "./cn";

const TONES = {
  neutral: "text-muted",
  accent: "text-accent-ink",
  success: "text-success",
  warning: "text-warning",
  danger: "text-danger",
};

export type Tone = keyof typeof TONES;

interface BadgeProps extends ComponentProps<"span"> {
  tone?: Tone;
  icon?: LucideIcon;
}

/** Its background is a tint of its text, so a `text-*` class recolours all of it. */
export function Badge({ tone = "neutral", icon: Icon, className, children, ...rest }: BadgeProps): ReactElement {
  return (
    <span
      className={cn(
        "inline-flex h-5 shrink-0 items-center gap-1 rounded bg-current/10 px-1.5 align-middle text-xs font-medium whitespace-nowrap",
        TONES[tone],
        className,
      )}
      {...rest}
    >
      {Icon && <Icon className="size-3 stroke-2" />}
      {children}
    </span>
  );
}
