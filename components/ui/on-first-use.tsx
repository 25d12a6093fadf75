"use client";

import { cloneElement, startTransition, useState, type ComponentProps, type ReactElement, type ReactNode } from "react";

interface OnFirstUseProps {
  trigger: ReactElement;
  popup: "menu" | "dialog";
  /** Starts to fetch the popup's script. */
  load: () => unknown;
  /** The trigger with its popup, open. */
  children: (wasByKeyboard: boolean) => ReactNode;
}

/** A plain button until it is first pressed, so that a page loads and mounts only the popups that are used. */
export function OnFirstUse({ trigger, popup, load, children }: OnFirstUseProps): ReactNode {
  const [usedBy, setUsedBy] = useState<"keyboard" | "pointer">();
  const button = cloneElement(trigger as ReactElement<ComponentProps<"button">>, {
    "aria-haspopup": popup,
    "aria-expanded": false,
    onFocus: load,
    onPointerEnter: load,
    // In a transition, the button stays until the popup's script has arrived.
    onClick: ({ detail }) => startTransition(() => setUsedBy(detail === 0 ? "keyboard" : "pointer")),
    onKeyDown(event) {
      if (event.key !== "ArrowDown") return;
      event.preventDefault();
      event.currentTarget.click();
    },
  });
  return usedBy ? children(usedBy === "keyboard") : button;
}
