"use client";

import type { ReactElement } from "react";
import { Controller, useFormContext, useWatch } from "react-hook-form";
import { Checkbox } from "@/components/ui/checkbox";
import { CheckboxField } from "@/components/ui/checkbox-field";
import { Field, FieldError } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { ALERT_EVENTS, type AlertEvent, type Thresholds } from "@/lib/api/alert-events";
import type { Webhook } from "@/lib/api/contract/webhooks";
import { EVENT_LABELS } from "./wording";

export type Choices = Pick<Webhook, "events" | "simulated" | keyof Thresholds>;

const THRESHOLDS: { event: AlertEvent; name: keyof Thresholds; label: string }[] = [
  { event: "player.waiting", name: "waitingSeconds", label: "Seconds of waiting" },
  { event: "host.silent", name: "silentMinutes", label: "Minutes of silence" },
  { event: "model.trapping", name: "trappedPeople", label: "Trapped in an hour" },
];

/** What a webhook is told. */
export function ChoiceFields(): ReactElement {
  const { control, register } = useFormContext<Choices>();
  const events = useWatch({ control, name: "events" });
  return (
    <>
      <Controller
        control={control}
        name="events"
        rules={{ required: "Choose at least one event." }}
        render={({ field, fieldState }) => (
          <fieldset data-field="events" className="grid gap-x-4 gap-y-2 sm:grid-cols-2">
            <legend className="mb-2 text-xs font-medium">Tell it when</legend>
            {ALERT_EVENTS.map((event) => (
              <Checkbox
                key={event}
                label={EVENT_LABELS[event]}
                checked={events.includes(event)}
                onChange={(isOn) =>
                  field.onChange(ALERT_EVENTS.filter((other) => (other === event ? isOn : events.includes(other))))
                }
              />
            ))}
            {fieldState.error && <FieldError>{fieldState.error.message}</FieldError>}
          </fieldset>
        )}
      />
      <div className="grid gap-3 sm:grid-cols-3">
        {THRESHOLDS.map(({ event, name, label }) => (
          <Field key={name} name={name} label={label} className={events.includes(event) ? undefined : "text-muted"}>
            <Input inputMode="numeric" {...register(name, { valueAsNumber: true })} />
          </Field>
        ))}
      </div>
      <CheckboxField
        name="simulated"
        label="Include simulated game servers"
        hint="Such as the demo’s, to see alerts work. Theirs are marked “Simulated”."
      />
    </>
  );
}
