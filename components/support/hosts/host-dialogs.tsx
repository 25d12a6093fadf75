"use client";

import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { announce } from "@/components/changes/announce";
import { ReasonDialog } from "@/components/changes/reason-dialog";
import { Button } from "@/components/ui/button";
import { CheckboxField } from "@/components/ui/checkbox-field";
import { Confirm } from "@/components/ui/confirm";
import { CopyBox } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { useOpenDialog, type Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { RenameDialog } from "@/components/ui/rename-dialog";
import { TerminalCommand } from "@/components/ui/terminal-command";
import { api } from "@/lib/api/client";
import type { Host, HostKey } from "@/lib/api/contract/hosts";

type HostDialogProps = Closable & { host: Host };

export function RegisterDialog({ onClose }: Closable): ReactElement {
  const open = useOpenDialog();
  const form = useForm({ defaultValues: { name: "", readOnly: false } });
  return (
    <FormDialog
      title="Register a game server"
      description="Each game server gets a key of its own."
      action="Make key"
      onClose={onClose}
      form={form}
      onSubmit={async (values) => open(KeyDialog, { made: await api.hosts.create(values) })}
    >
      <Field name="name" label="Name" hint="What staff call the game server.">
        <Input {...form.register("name")} />
      </Field>
      <CheckboxField
        name="readOnly"
        label="Read-only"
        hint="It reads the fleet and reports, and can change nothing. Choose this for a test server."
      />
    </FormDialog>
  );
}

export function RenameHostDialog({ host, onClose }: HostDialogProps): ReactElement {
  return <RenameDialog row={host} rename={async (edit) => announce(await api.hosts.rename(edit))} onClose={onClose} />;
}

export function ReadOnlyDialog({ host: { id, name, readOnly }, onClose }: HostDialogProps): ReactElement {
  return (
    <ReasonDialog
      title={readOnly ? `Let ${name} change the fleet?` : `Make ${name} read-only?`}
      description={
        readOnly
          ? "It can then record sales, lend keys and delete vehicles, including what it has been waiting to send."
          : "It still reads the fleet and reports. Its sales, lent keys, uploads and deletions are refused from now on."
      }
      action={readOnly ? "Allow changes" : "Make read-only"}
      onClose={onClose}
      onSubmit={(reason) => api.hosts.setReadOnly({ id, readOnly: !readOnly, reason })}
    />
  );
}

export function ReplaceKeyDialog({ host: { id, name, keyHint }, onClose }: HostDialogProps): ReactElement {
  const open = useOpenDialog();
  return (
    <Confirm
      title={`Give ${name} a new key?`}
      description={keyHint ? "Its present key stops working at once." : "With it, the game server can connect again."}
      action="Make key"
      onClose={onClose}
      onConfirm={async () => open(KeyDialog, { made: await api.hosts.replaceKey({ id }) })}
    />
  );
}

export function RevokeKeyDialog({ host: { id, name }, onClose }: HostDialogProps): ReactElement {
  return (
    <ReasonDialog
      title={`Revoke the key of ${name}?`}
      description="The game server can neither fetch the fleet nor report until it has a new one."
      action="Revoke key"
      danger
      onClose={onClose}
      onSubmit={(reason) => api.hosts.revokeKey({ id, reason })}
    />
  );
}

export function RemoveDialog({ host: { id, name }, onClose }: HostDialogProps): ReactElement {
  return (
    <ReasonDialog
      title={`Remove ${name}?`}
      description="Its key stops working and it leaves the desk. Its findings and rescues stay in players’ histories."
      action="Remove"
      danger
      onClose={onClose}
      onSubmit={(reason) => api.hosts.remove({ id, reason })}
    />
  );
}

function KeyDialog({ made: { name, key }, onClose }: Closable & { made: HostKey }): ReactElement {
  return (
    <Dialog
      title={`The key of ${name}`}
      description="It is not shown again. Keep it in the game’s server-only code, out of players’ builds."
      size="md"
      onClose={onClose}
      footer={<Button onClick={onClose}>Done</Button>}
    >
      <CopyBox text={key} label="Copy the key" />
      <p className="-mb-2 text-muted">To try it without the game, run a simulated game server where Motorpool runs:</p>
      <TerminalCommand words={`host --url ${location.origin} --key ${key}`} />
    </Dialog>
  );
}
