"use client";

import { useState, type ComponentProps, type ReactElement } from "react";
import { Input } from "@/components/ui/input";
import { useZone } from "@/components/ui/zone";
import { fromLocalInput, toLocalInput } from "./local-time";

interface DateTimeInputProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  value: string | undefined;
  onChange: (instant: string | undefined) => void;
  /** What a date alone stands for. */
  defaultTime?: string;
}

interface Typed {
  date: string;
  time: string;
}

/** A date and time in the viewer's zone. Two inputs, since a `datetime-local` hides a date that has no time yet. */
export function DateTimeInput({ value, onChange, defaultTime = "23:59", ...rest }: DateTimeInputProps): ReactElement {
  const zone = useZone();
  // A year passes through 0002 and 0020 as it is typed, and the input must keep those.
  const [typed, setTyped] = useState<Typed>({ date: "", time: "" });
  const instantOf = ({ date, time }: Typed): string | undefined =>
    date ? fromLocalInput(`${date}T${time || defaultTime}`) : undefined;
  const [date = "", time = ""] =
    instantOf(typed) === value ? [typed.date, typed.time] : value ? toLocalInput(value, zone).split("T") : [];

  function change(next: Typed): void {
    setTyped(next);
    onChange(instantOf(next));
  }

  return (
    <div className="flex min-w-0 grow gap-2">
      <Input
        type="date"
        max="9998-12-31"
        value={date}
        onChange={({ target }) => change({ date: target.value, time: time || defaultTime })}
        {...rest}
      />
      <Input
        type="time"
        id={undefined}
        name={undefined}
        aria-label="Time of day"
        value={time}
        onChange={({ target }) => change({ date, time: target.value })}
        className="w-auto shrink-0"
      />
    </div>
  );
}
