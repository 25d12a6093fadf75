"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { Button } from "./button";
import { Dialog, type DialogProps } from "./dialog";
import { Notice } from "./notice";

interface ConfirmProps extends Omit<DialogProps, "footer"> {
  /** The verb on the button, such as "Remove vehicle". */
  action: string;
  danger?: boolean;
  disabled?: boolean;
  /** The dialog waits for it, then closes or shows why it failed. */
  onConfirm: () => unknown;
}

export function Confirm({ action, danger, disabled, onConfirm, children, ...dialog }: ConfirmProps): ReactElement {
  const { mutate, isPending, error } = useMutation({ mutationFn: async () => onConfirm(), onSuccess: dialog.onClose });
  const footer = (
    <>
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button variant={danger ? "danger" : "primary"} busy={isPending} disabled={disabled} onClick={() => mutate()}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog footer={footer} {...dialog}>
      {(children || error) && (
        <>
          {children}
          {error && <Notice tone="danger">{error.message}</Notice>}
        </>
      )}
    </Dialog>
  );
}
