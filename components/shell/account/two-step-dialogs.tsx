"use client";

import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useOpenDialog, type Closable } from "@/components/ui/dialog-host";
import { FormDialog } from "@/components/ui/form-dialog";
import { api } from "@/lib/api/client";
import { AppKeyFields, type AppKey } from "./app-key-fields";
import { CodeField } from "./code-field";
import { RECOVERY_CODES_TEXT, RecoveryCodes } from "./recovery-codes";

export function TurnOnDialog({ appKey, onClose }: Closable & { appKey: AppKey }): ReactElement {
  const form = useForm({ defaultValues: { code: "" } });
  const open = useOpenDialog();
  return (
    <FormDialog
      title="Set up two-step sign-in"
      description="Scan this with an authenticator app. Turning it on ends your other sessions."
      action="Turn on"
      onClose={onClose}
      form={form}
      onSubmit={async ({ code }) =>
        open(RecoveryCodesDialog, await api.account.turnOnTwoStep({ key: appKey.key, code }))
      }
    >
      <AppKeyFields appKey={appKey} />
    </FormDialog>
  );
}

export function TurnOffDialog({ isRequired, onClose }: Closable & { isRequired: boolean }): ReactElement {
  const form = useForm({ defaultValues: { code: "" } });
  return (
    <FormDialog
      title={isRequired ? "Move to another app?" : "Turn two-step sign-in off?"}
      description={`Your present app and recovery codes stop working.${isRequired ? " You set up the new app next." : ""}`}
      action={isRequired ? "Continue" : "Turn off"}
      danger={!isRequired}
      onClose={onClose}
      form={form}
      onSubmit={(values) => api.account.turnOffTwoStep(values)}
    >
      <CodeField />
    </FormDialog>
  );
}

export function ReplaceCodesDialog({ onClose }: Closable): ReactElement {
  const form = useForm({ defaultValues: { code: "" } });
  const open = useOpenDialog();
  return (
    <FormDialog
      title="Make new recovery codes?"
      description="The ones that you have stop working."
      action="Make codes"
      onClose={onClose}
      form={form}
      onSubmit={async (values) => open(RecoveryCodesDialog, await api.account.replaceRecoveryCodes(values))}
    >
      <CodeField />
    </FormDialog>
  );
}

function RecoveryCodesDialog({ recoveryCodes, onClose }: Closable & { recoveryCodes: string[] }): ReactElement {
  return (
    <Dialog {...RECOVERY_CODES_TEXT} onClose={onClose} footer={<Button onClick={onClose}>Done</Button>}>
      <RecoveryCodes codes={recoveryCodes} />
    </Dialog>
  );
}
