"use client";

import * as Primitive from "radix-ui/tooltip";
import type { ReactElement, ReactNode } from "react";
import { Kbd } from "./kbd";

interface TooltipProps {
  content: ReactNode;
  shortcut?: string;
  side?: "top" | "right" | "bottom" | "left";
  children: ReactElement;
}

export function Tooltip({ content, shortcut, side, children }: TooltipProps): ReactElement {
  return (
    <Primitive.Provider delayDuration={400}>
      <Primitive.Root>
        {/* Focus that a closing menu or dialog hands back is not a request for help. */}
        <Primitive.Trigger asChild onFocus={(event) => event.relatedTarget ?? event.preventDefault()}>
          {children}
        </Primitive.Trigger>
        <Primitive.Portal>
          <Primitive.Content
            side={side}
            sideOffset={6}
            collisionPadding={8}
            className="floating z-50 flex max-w-72 items-center gap-2 rounded-md px-2 py-1 text-xs"
          >
            {content}
            {shortcut && <Kbd>{shortcut}</Kbd>}
          </Primitive.Content>
        </Primitive.Portal>
      </Primitive.Root>
    </Primitive.Provider>
  );
}
