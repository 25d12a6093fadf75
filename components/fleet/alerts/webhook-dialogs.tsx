"use client";

import type { ReactElement } from "react";
import { useForm, useWatch, type UseFormRegisterReturn } from "react-hook-form";
import { toast } from "sonner";
import { announce } from "@/components/changes/announce";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { CopyBox } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { useOpenDialog, type Closable } from "@/components/ui/dialog-host";
import { EditDialog } from "@/components/ui/edit-dialog";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import { useEdit } from "@/components/ui/use-edit";
import { ALERT_EVENTS, DEFAULT_THRESHOLDS, WEBHOOK_KINDS, type WebhookKind } from "@/lib/api/alert-events";
import { api } from "@/lib/api/client";
import type { SavedWebhook, Webhook } from "@/lib/api/contract/webhooks";
import { ChoiceFields, type Choices } from "./choice-fields";
import { KIND_LABELS } from "./wording";

type WebhookDialogProps = Closable & { webhook: Webhook };

const KINDS = WEBHOOK_KINDS.map((value) => ({ value, label: KIND_LABELS[value] }));
const ADDRESS_HINTS: Record<WebhookKind, string> = {
  discord: "In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL.",
  json: "Your program gets a POST, signed as Standard Webhooks describes.",
};

function useAnnounceSaved(): (saved: SavedWebhook) => void {
  const open = useOpenDialog();
  return ({ name, secret }) => {
    if (secret) open(SecretDialog, { name, secret });
    else toast.success(`Saved ${name}. Send a test to see that it works.`);
  };
}

function AddressField({ kind, control }: { kind: WebhookKind; control: UseFormRegisterReturn }): ReactElement {
  return (
    <Field name="url" label="Address" hint={`${ADDRESS_HINTS[kind]} It is a secret, and is not shown again.`}>
      <Input inputMode="url" spellCheck={false} autoCapitalize="none" {...control} />
    </Field>
  );
}

export function AddWebhookDialog({ onClose }: Closable): ReactElement {
  const announceSaved = useAnnounceSaved();
  const choices: Choices = { events: [...ALERT_EVENTS], ...DEFAULT_THRESHOLDS, simulated: false };
  const form = useForm({ defaultValues: { kind: "discord" as WebhookKind, name: "", url: "", ...choices } });
  const kind = useWatch({ control: form.control, name: "kind" });
  return (
    <FormDialog
      title="Add a webhook"
      action="Add webhook"
      size="md"
      onClose={onClose}
      form={form}
      onSubmit={async (values) => announceSaved(await api.webhooks.create(values))}
    >
      <Field name="name" label="Name" hint="Such as the channel’s.">
        <Input {...form.register("name")} />
      </Field>
      <Segmented label="Kind" options={KINDS} value={kind} onChange={(value) => form.setValue("kind", value)} />
      <AddressField kind={kind} control={form.register("url")} />
      <ChoiceFields />
    </FormDialog>
  );
}

export function EditWebhookDialog({ webhook, onClose }: WebhookDialogProps): ReactElement {
  const edit = useEdit(webhook, ({ name, events, waitingSeconds, silentMinutes, trappedPeople, simulated }) => ({
    name,
    events,
    waitingSeconds,
    silentMinutes,
    trappedPeople,
    simulated,
  }));
  return (
    <EditDialog
      title={`Edit ${webhook.name}`}
      size="md"
      edit={edit}
      onClose={onClose}
      onSave={async (changes) => announce(await api.webhooks.update(changes))}
    >
      <Field name="name" label="Name">
        <Input {...edit.form.register("name")} />
      </Field>
      <ChoiceFields />
    </EditDialog>
  );
}

export function AddressDialog({ webhook: { id, name, kind }, onClose }: WebhookDialogProps): ReactElement {
  const announceSaved = useAnnounceSaved();
  const form = useForm({ defaultValues: { url: "" } });
  return (
    <FormDialog
      title={`A new address for ${name}`}
      description={kind === "json" ? "It gets a new signing secret too." : undefined}
      action="Save"
      size="md"
      onClose={onClose}
      form={form}
      onSubmit={async ({ url }) => announceSaved(await api.webhooks.replaceAddress({ id, url }))}
    >
      <AddressField kind={kind} control={form.register("url")} />
    </FormDialog>
  );
}

export function RemoveWebhookDialog({ webhook: { id, name }, onClose }: WebhookDialogProps): ReactElement {
  return (
    <Confirm
      title={`Remove ${name}?`}
      description="Its address and its log of deliveries are deleted. To stop its alerts for a while, pause it instead."
      action="Remove"
      danger
      onClose={onClose}
      onConfirm={async () => announce(await api.webhooks.remove({ id }))}
    />
  );
}

function SecretDialog({ name, secret, onClose }: Closable & { name: string; secret: string }): ReactElement {
  return (
    <Dialog
      title={`The signing secret of ${name}`}
      description="It is not shown again. Your program checks each message with it and a Standard Webhooks library."
      size="md"
      onClose={onClose}
      footer={<Button onClick={onClose}>Done</Button>}
    >
      <CopyBox text={secret} label="Copy the secret" />
    </Dialog>
  );
}
