"use client";

import { useState, type ReactElement } from "react";
import { useController } from "react-hook-form";
import { DateTimeInput } from "@/components/fleet/common/date-time-input";
import { Field } from "@/components/ui/field";
import { CharacterPicker, GroupPicker, VehiclePicker } from "@/components/ui/pickers";
import { Segmented } from "@/components/ui/segmented";
import { Select } from "@/components/ui/select";
import { formatTime } from "@/components/ui/time-text";
import { useZone } from "@/components/ui/zone";
import { LEVELS, type Level } from "@/lib/access/levels";
import type { Grantee, Named } from "@/lib/api/contract/refs";

interface Controlled<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

export function VehicleField(props: Controlled<Named | null>): ReactElement {
  return (
    <Field name="vehicle" label="Vehicle">
      <VehiclePicker {...props} />
    </Field>
  );
}

const GRANTEE_TYPES = [
  { value: "character", label: "Character" },
  { value: "group", label: "Group" },
] as const;

interface GranteeFieldProps extends Controlled<Grantee | null> {
  name?: string;
  label?: string;
  optional?: boolean;
}

/** Chooses a character or a group. */
export function GranteeField({
  value,
  onChange,
  name = "grantee",
  label = "Give to",
  optional,
}: GranteeFieldProps): ReactElement {
  const [type, setType] = useState(value?.type ?? "character");
  const Picker = type === "group" ? GroupPicker : CharacterPicker;
  return (
    <Field name={name} label={label} optional={optional}>
      <div className="flex gap-2">
        <Picker
          className="grow"
          clearable={optional}
          value={value}
          onChange={(chosen) => onChange(chosen && { ...chosen, type })}
        />
        <Segmented
          label="Kind of holder"
          options={GRANTEE_TYPES}
          value={type}
          onChange={(next) => {
            setType(next);
            onChange(null);
          }}
        />
      </div>
    </Field>
  );
}

const LEVEL_OPTIONS = LEVELS.map((level) => ({ value: level, label: level }));

const LEVEL_HINTS: Record<Level, string> = {
  Use: "Opens no seat.",
  Passenger: "Opens the passenger seat.",
  Drive: "Opens both seats.",
};

export function LevelField(props: Controlled<Level>): ReactElement {
  return (
    <Field name="level" label="Level" hint={LEVEL_HINTS[props.value]}>
      <Segmented label="Level" options={LEVEL_OPTIONS} {...props} />
    </Field>
  );
}

/** An instant; null for no end; undefined while a date is half typed. */
export type End = string | null | undefined;

export interface Terms {
  level: Level;
  expiresAt: string | null;
  reason: string;
}

/** A form's `expiresAt` and `level`. A form cannot hold undefined, so a half-typed date is "" there. */
export function TermsFields(): ReactElement {
  const { field: level } = useController<Terms, "level">({ name: "level" });
  const { field: end } = useController<Terms, "expiresAt">({
    name: "expiresAt",
    rules: { validate: (value) => value !== "" || "Enter a whole date and time." },
  });
  return (
    <>
      <LevelField value={level.value} onChange={level.onChange} />
      <EndField
        value={end.value === "" ? undefined : end.value}
        onChange={(value) => end.onChange(value === undefined ? "" : value)}
      />
    </>
  );
}

export const SPANS = [
  { hours: 2, label: "2 hours" },
  { hours: 24, label: "1 day" },
  { hours: 7 * 24, label: "7 days" },
  { hours: 30 * 24, label: "30 days" },
];

const END_OPTIONS = [
  { value: "never", label: "Never" },
  ...SPANS.map(({ hours, label }) => ({ value: String(hours), label: `In ${label}` })),
  { value: "date", label: "On a date…" },
];

export function EndField({ value, onChange }: Controlled<End>): ReactElement {
  const [chosen, setChoice] = useState("date");
  // The value may also come from a colleague's edit.
  const choice = value === null ? "never" : chosen === "never" ? "date" : chosen;
  const zone = useZone();

  function choose(next: string): void {
    setChoice(next);
    if (next === "never") onChange(null);
    else if (next === "date") onChange(value ?? undefined);
    else onChange(new Date(Date.now() + Number(next) * 3_600_000).toISOString());
  }

  return (
    <Field name="expiresAt" label="Ends" hint={value ? `${formatTime(value)}, ${zone}` : undefined}>
      <div className="flex gap-2 max-sm:flex-col">
        <Select options={END_OPTIONS} value={choice} onChange={choose} className="min-w-32 grow" />
        {choice === "date" && (
          <DateTimeInput id={undefined} aria-label="Date" value={value ?? undefined} onChange={onChange} />
        )}
      </div>
    </Field>
  );
}
