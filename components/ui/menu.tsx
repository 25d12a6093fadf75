"use client";

import { Check, type LucideIcon } from "lucide-react";
import * as Primitive from "radix-ui/dropdown-menu";
import { createContext, use, useRef, type ReactElement, type ReactNode, type RefObject } from "react";
import { cn } from "./cn";
import { Kbd } from "./kbd";

/** Holds the chosen item's action until the menu has closed. */
const ChosenContext = createContext<RefObject<(() => void) | null> | null>(null);

interface MenuProps {
  trigger: ReactElement;
  align?: "start" | "end";
  children: ReactNode;
}

export function Menu({ trigger, align = "end", children }: MenuProps): ReactElement {
  const chosen = useRef<() => void>(null);

  // An item acts once focus is back on the trigger, so that a dialog which it opens can return focus there.
  function actOnChoice(): void {
    if (chosen.current) queueMicrotask(chosen.current);
    chosen.current = null;
  }

  return (
    <Primitive.Root modal={false}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          onCloseAutoFocus={actOnChoice}
          className="floating z-50 max-h-(--radix-popper-available-height) max-w-[calc(100vw-1rem)] min-w-44 animate-appear overflow-y-auto p-1 outline-none"
        >
          <ChosenContext value={chosen}>{children}</ChosenContext>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

interface MenuItemProps {
  onSelect: () => void;
  icon?: LucideIcon;
  shortcut?: string;
  /** Makes the item a choice that is on or off. */
  checked?: boolean;
  danger?: boolean;
  disabled?: boolean;
  children: ReactNode;
}

export function MenuItem(props: MenuItemProps): ReactElement {
  const { onSelect, icon: Icon, shortcut, checked, danger, disabled, children } = props;
  const chosen = use(ChosenContext)!;
  return (
    <Primitive.Item
      {...(checked !== undefined && { role: "menuitemcheckbox", "aria-checked": checked })}
      disabled={disabled}
      onSelect={() => (chosen.current = onSelect)}
      className={cn(
        "flex min-h-8 cursor-pointer items-center gap-2 rounded-md px-2 py-1 outline-none select-none",
        "data-disabled:cursor-default data-disabled:opacity-50 data-highlighted:bg-hover",
        danger && "text-danger",
      )}
    >
      {Icon && <Icon className={cn(!danger && "text-muted")} />}
      <span className="min-w-0 grow">{children}</span>
      {shortcut && <Kbd>{shortcut}</Kbd>}
      {checked && <Check />}
    </Primitive.Item>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactElement {
  return <Primitive.Label className="px-2 py-1 text-xs text-faint">{children}</Primitive.Label>;
}

export function MenuSeparator(): ReactElement {
  return <Primitive.Separator className="-mx-1 my-1 border-t" />;
}
