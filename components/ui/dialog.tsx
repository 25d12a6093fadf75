"use client";

import { X } from "lucide-react";
import * as Primitive from "radix-ui/dialog";
import { useState, type ComponentProps, type ReactElement, type ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./cn";

interface ModalProps extends ComponentProps<typeof Primitive.Content> {
  onClose: () => void;
}

/** A bare modal layer, open while it is mounted. It holds the focus, and gives it back to whatever opened it. */
export function Modal({ onClose, className, ...rest }: ModalProps): ReactElement {
  const [opener] = useState(() => globalThis.document?.activeElement as HTMLElement | null);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 bg-black/30 dark:bg-black/60" />
        <Primitive.Content
          onCloseAutoFocus={() => document.activeElement === document.body && opener?.focus()}
          className={cn("fixed z-40 outline-none", className)}
          {...rest}
        />
      </Primitive.Portal>
    </Primitive.Root>
  );
}

const WIDTHS = { sm: "max-w-md", md: "max-w-xl", lg: "max-w-3xl", xl: "max-w-5xl" };

export interface DialogProps {
  title: string;
  description?: ReactNode;
  onClose: () => void;
  size?: keyof typeof WIDTHS;
  footer?: ReactNode;
  children?: ReactNode;
}

/** Open while it is mounted, so its state starts afresh each time: `{open && <Dialog … />}`. */
export function Dialog({ title, description, onClose, size = "sm", footer, children }: DialogProps): ReactElement {
  return (
    <Modal
      onClose={onClose}
      // A stray click must not throw away a half-filled form.
      onInteractOutside={(event) => event.preventDefault()}
      {...(!description && { "aria-describedby": undefined })}
      className={cn(
        "floating inset-x-3 top-3 mx-auto flex max-h-[calc(100dvh-1.5rem)] animate-appear flex-col rounded-xl sm:top-[10dvh] sm:max-h-[84dvh]",
        WIDTHS[size],
      )}
    >
      <div className={cn("pt-4 pr-12 pl-5", !children && "pb-5")}>
        <Primitive.Title className="text-[15px]/6 font-semibold wrap-anywhere">{title}</Primitive.Title>
        {description && <Primitive.Description className="mt-1 text-muted">{description}</Primitive.Description>}
      </div>
      {children && <div className="mt-3 flex min-h-0 flex-col gap-4 overflow-y-auto px-5 pt-1 pb-5">{children}</div>}
      {footer && <div className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">{footer}</div>}
      <Button
        variant="ghost"
        size="sm"
        icon={X}
        aria-label="Close"
        onClick={onClose}
        className="absolute top-3.5 right-3"
      />
    </Modal>
  );
}
