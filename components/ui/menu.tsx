"use client";

import { Check, type LucideIcon } from "lucide-react";
import type * as Primitive from "radix-ui/dropdown-menu";
import { createContext, lazy, use, type ReactElement, type ReactNode, type RefObject } from "react";
import { cn } from "./cn";
import { Kbd } from "./kbd";
import { OnFirstUse } from "./on-first-use";
import type * as Opened from "./opened-menu";

const load = (): Promise<typeof Opened> => import("./opened-menu");
const OpenedMenu = lazy(async () => ({ default: (await load()).OpenedMenu }));

interface MenuParts extends Pick<typeof Primitive, "Item" | "Label" | "Separator"> {
  chosen: RefObject<(() => void) | null>;
}

/** The opened menu hands its items their primitives, so that a page can list items without loading those. */
export const MenuContext = createContext<MenuParts | null>(null);

export interface MenuProps {
  trigger: ReactElement;
  align?: "start" | "end";
  children: ReactNode;
}

export function Menu(props: MenuProps): ReactElement {
  return (
    <OnFirstUse trigger={props.trigger} popup="menu" load={load}>
      {(wasByKeyboard) => <OpenedMenu wasByKeyboard={wasByKeyboard} {...props} />}
    </OnFirstUse>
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
  const { Item, chosen } = use(MenuContext)!;
  return (
    <Item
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
    </Item>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactElement {
  const { Label } = use(MenuContext)!;
  return <Label className="px-2 py-1 text-xs text-faint">{children}</Label>;
}

export function MenuSeparator(): ReactElement {
  const { Separator } = use(MenuContext)!;
  return <Separator className="-mx-1 my-1 border-t" />;
}
