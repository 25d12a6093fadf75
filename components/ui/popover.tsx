"use client";

import * as Primitive from "radix-ui/popover";
import type { ComponentProps, ReactElement } from "react";
import { cn } from "./cn";

interface PopoverProps extends ComponentProps<typeof Primitive.Content> {
  trigger: ReactElement;
  label: string;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
}

export function Popover({ trigger, label, open, onOpenChange, className, ...rest }: PopoverProps): ReactElement {
  return (
    <Primitive.Root open={open} onOpenChange={onOpenChange}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          aria-label={label}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className={cn(
            "floating z-50 max-h-(--radix-popper-available-height) w-72 max-w-[calc(100vw-1rem)] animate-appear overflow-y-auto p-3 outline-none",
            className,
          )}
          {...rest}
        />
      </Primitive.Portal>
    </Primitive.Root>
  );
}
