"use client";

import { Check, Link2, Pause, Pencil, Play, Send, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import { toast } from "sonner";
import { announceOutcome } from "@/components/changes/announce";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ActionsMenu } from "@/components/ui/cells";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { errorText } from "@/components/ui/error-text";
import { MenuItem, MenuSeparator } from "@/components/ui/menu";
import { useAction } from "@/components/ui/use-action";
import { api } from "@/lib/api/client";
import type { Webhook } from "@/lib/api/contract/webhooks";
import { AddressDialog, EditWebhookDialog, RemoveWebhookDialog } from "./dialogs";
import { EVENT_LABELS, faultOf, KIND_LABELS } from "./wording";

export function WebhookRow({ webhook }: { webhook: Webhook }): ReactElement {
  const open = useOpenDialog();
  const { id, name, kind, events, paused, simulated, address } = webhook;
  const fault = faultOf(webhook);
  const needsAddress = address === "missing" || (address === "gone" && kind === "discord");
  return (
    <li className="flex flex-col gap-1.5 py-3 pr-2.5 pl-4">
      <div className="flex items-start gap-2">
        <div className="flex min-h-7 min-w-0 grow flex-wrap items-center gap-x-2 gap-y-1">
          <span className="min-w-0 font-medium wrap-anywhere">{name}</span>
          <Badge>{KIND_LABELS[kind]}</Badge>
          {simulated && <Badge>Includes simulated</Badge>}
          {paused && <Badge tone="warning">Paused</Badge>}
        </div>
        {needsAddress ? (
          <Button size="sm" icon={Link2} onClick={() => open(AddressDialog, { webhook })}>
            Set the address
          </Button>
        ) : (
          <TestButton webhook={webhook} />
        )}
        <ActionsMenu subject={name}>
          <MenuItem icon={Pencil} onSelect={() => open(EditWebhookDialog, { webhook })}>
            Edit
          </MenuItem>
          <MenuItem icon={Link2} onSelect={() => open(AddressDialog, { webhook })}>
            Replace the address
          </MenuItem>
          <MenuItem
            icon={paused ? Play : Pause}
            onSelect={() => announceOutcome(api.webhooks.update({ id, paused: !paused }))}
          >
            {paused ? "Resume" : "Pause"}
          </MenuItem>
          <MenuSeparator />
          <MenuItem icon={Trash2} danger onSelect={() => open(RemoveWebhookDialog, { webhook })}>
            Remove
          </MenuItem>
        </ActionsMenu>
      </div>
      <ul aria-label="Told when" className="flex flex-wrap gap-x-4 gap-y-0.5 text-muted">
        {events.map((event) => (
          <li key={event} className="flex items-center gap-1">
            <Check className="size-3.5 text-faint" />
            {EVENT_LABELS[event]}
          </li>
        ))}
      </ul>
      {fault && <p className="text-danger">{fault}</p>}
    </li>
  );
}

function TestButton({ webhook: { id, name } }: { webhook: Webhook }): ReactElement {
  const test = useAction(async () => {
    const { status, detail } = await api.webhooks
      .test({ id })
      .catch((error: Error) => ({ status: "failed", detail: errorText(error) }));
    if (status === "delivered") toast.success(`${name} took the test message.`);
    else toast.error(`The test of ${name} failed.`, { description: detail });
  });
  return (
    <Button size="sm" icon={Send} busy={test.isPending} onClick={() => test.mutate()}>
      Send a test<span className="sr-only"> to {name}</span>
    </Button>
  );
}
