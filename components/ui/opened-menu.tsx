"use client";

import * as Primitive from "radix-ui/dropdown-menu";
import { useRef, type ReactElement } from "react";
import { MenuContext, type MenuProps } from "./menu";

const { Item, Label, Separator } = Primitive;

export function OpenedMenu(props: MenuProps & { wasByKeyboard: boolean }): ReactElement {
  const { trigger, align = "end", wasByKeyboard, children } = props;
  // Radix was not there to see the key that opened it, so this once it would not start on the first item.
  const startsOnItem = useRef(wasByKeyboard);
  const chosen = useRef<() => void>(null);

  // An item acts once focus is back on the trigger, so that a dialog which it opens can return focus there.
  function actOnChoice(): void {
    if (chosen.current) queueMicrotask(chosen.current);
    chosen.current = null;
  }

  return (
    <Primitive.Root defaultOpen modal={false}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          onFocus={({ currentTarget }) => {
            if (!startsOnItem.current) return;
            startsOnItem.current = false;
            currentTarget.querySelector<HTMLElement>("[role^=menuitem]:not([data-disabled])")?.focus();
          }}
          onCloseAutoFocus={actOnChoice}
          className="floating z-50 max-h-(--radix-popper-available-height) max-w-[calc(100vw-1rem)] min-w-44 animate-appear overflow-y-auto p-1 outline-none"
        >
          <MenuContext value={{ Item, Label, Separator, chosen }}>{children}</MenuContext>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
