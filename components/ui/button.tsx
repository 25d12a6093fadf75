import { LoaderCircle, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentProps, ReactElement } from "react";
import { cn } from "./cn";

const VARIANTS = {
  primary: "bg-accent text-white shadow-control hover:bg-accent/90",
  secondary: "border border-line-strong bg-raised text-ink shadow-control hover:bg-hover",
  ghost: "text-muted hover:bg-hover hover:text-ink",
  danger: "bg-danger-fill text-white shadow-control hover:bg-danger-fill/90",
};

const SIZES = { sm: "h-7 px-2 text-xs [&_svg]:size-3.5", md: "h-8 px-3 text-sm" };

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
  className?: string;
}

export function buttonClass({ variant = "secondary", size = "md", className }: ButtonLook = {}): string {
  return cn(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap select-none",
    "disabled:opacity-50 aria-pressed:bg-accent/12 aria-pressed:text-accent-ink",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

export interface ButtonProps extends ComponentProps<"button">, ButtonLook {
  /** Shows a spinner and ignores presses. Unlike `disabled`, it keeps the keyboard's focus. */
  busy?: boolean;
}

export function Button(props: ButtonProps): ReactElement {
  const { variant, size, icon: Icon, className, busy, onClick, children, ...rest } = props;
  return (
    <button
      type="button"
      aria-disabled={busy || undefined}
      className={buttonClass({ variant, size, className })}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function ButtonLink(props: ComponentProps<typeof Link> & ButtonLook): ReactElement {
  const { variant, size, icon: Icon, className, children, ...rest } = props;
  return (
    <Link prefetch={false} className={buttonClass({ variant, size, className })} {...rest}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}
