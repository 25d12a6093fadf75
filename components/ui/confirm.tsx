"use client";

import type { ReactElement } from "react";
import { Button } from "./button";
import { Dialog, type DialogProps } from "./dialog";
import { errorText } from "./error-text";
import { FailureNotice } from "./failure-notice";
import { useAction } from "./use-action";

interface ConfirmProps extends Omit<DialogProps, "footer"> {
  /** The verb on the button, such as "Remove vehicle". */
  action: string;
  danger?: boolean;
  disabled?: boolean;
  /** The dialog waits for it, then closes or shows why it failed. */
  onConfirm: () => unknown;
}

export function Confirm({ action, danger, disabled, onConfirm, children, ...dialog }: ConfirmProps): ReactElement {
  const { mutate, isPending, error } = useAction(onConfirm, dialog.onClose, dialog.title);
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
          {error && <FailureNotice>{errorText(error)}</FailureNotice>}
        </>
      )}
    </Dialog>
  );
}
