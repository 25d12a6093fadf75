"use client";

import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { toast } from "sonner";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { api } from "@/lib/api/client";
import type { Call } from "@/lib/api/contract/calls";

export function CloseCallDialog({ call, name, onClose }: Closable & { call: Call; name: string }): ReactElement {
  const form = useForm({ defaultValues: { reason: "" } });

  async function close(reason: string): Promise<void> {
    const { change, summary } = await api.calls.close({ id: call.id, reason });
    if (change === null) toast(summary);
  }

  return (
    <FormDialog
      title={`Close ${name}’s call?`}
      description="Nobody is moved. The game server hears that staff closed it, and is not given your reason."
      action="Close the call"
      form={form}
      onSubmit={({ reason }) => close(reason)}
      onClose={onClose}
    >
      <Field name="reason" label="Reason" optional>
        <Input {...form.register("reason")} placeholder="Kept in the audit log" />
      </Field>
    </FormDialog>
  );
}
