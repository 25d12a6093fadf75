"use client";

import * as Primitive from "radix-ui/popover";
import { useState, type ComponentProps, type ReactElement, type ReactNode } from "react";
import { cn } from "./cn";

interface PopoverProps extends Omit<ComponentProps<typeof Primitive.Content>, "children"> {
  trigger: ReactElement;
  label: string;
  children: ReactNode | ((close: () => void) => ReactNode);
}

export function Popover({ trigger, label, className, children, ...rest }: PopoverProps): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <Primitive.Root open={isOpen} onOpenChange={setIsOpen}>
      <Primitive.Trigger asChild onKeyDown={({ key }) => key === "ArrowDown" && setIsOpen(true)}>
        {trigger}
      </Primitive.Trigger>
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
        >
          {typeof children === "function" ? children(() => setIsOpen(false)) : children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
