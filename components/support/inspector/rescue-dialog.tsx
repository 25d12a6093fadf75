"use client";

import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { toast } from "sonner";
import { HostName } from "@/components/occupancy/host-status";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { api } from "@/lib/api/client";
import { assumptionOf, COMMAND_LIFETIME_MS } from "@/lib/protocol/commands";
import type { HeldSeat } from "@/lib/protocol/report";
import { rescuePlan, seatName } from "@/lib/diagnosis/rescue-plan";
import type { InspectionDetails } from "./details";

interface RescueDialogProps extends Closable {
  /** As it was when the dialog opened. The command assumes it, so that it does only what is shown here. */
  details: InspectionDetails;
  /** Frees this one seat instead. */
  seat?: HeldSeat;
}

export function RescueDialog({
  details: { host, character, occupant, nameOf },
  seat,
  onClose,
}: RescueDialogProps): ReactElement {
  const form = useForm({ defaultValues: { reason: "" } });
  const steps = seat ? [`Free ${seatName(seat, nameOf)}.`, "Move nobody."] : rescuePlan(occupant!, nameOf);

  async function send(reason: string): Promise<void> {
    const assumes = assumptionOf(host.bootId, occupant);
    const { joined, sentBy } = await api.desk.rescue({
      hostId: host.id,
      characterId: character.id,
      seat,
      reason,
      assumes,
    });
    if (joined) toast(`${sentBy} had sent this already, so no second command went out.`);
  }

  return (
    <FormDialog
      title={seat ? `Free ${character.name}’s seat?` : `Rescue ${character.name}?`}
      action={seat ? "Free the seat" : "Rescue"}
      form={form}
      onSubmit={({ reason }) => send(reason)}
      onClose={onClose}
    >
      <div className="flex flex-col gap-2 rounded-lg border bg-sunken px-3 py-2.5">
        <p className="flex items-center gap-1.5 font-medium">
          <HostName host={host} /> will
        </p>
        <ol
          aria-label="What will happen"
          className="flex list-decimal flex-col gap-1 pl-5 wrap-anywhere marker:text-muted"
        >
          {steps.map((step) => (
            <li key={step}>{step}</li>
          ))}
        </ol>
        <p className="text-xs text-muted">
          Nothing happens if they get in or out first, or if the game server does not answer in{" "}
          {COMMAND_LIFETIME_MS / 1000} seconds.
        </p>
      </div>
      <Field name="reason" label="Reason">
        <Input {...form.register("reason")} placeholder="Kept in the audit log" />
      </Field>
    </FormDialog>
  );
}
