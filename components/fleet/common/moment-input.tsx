"use client";

import { useState, type ComponentProps, type ReactElement } from "react";
import { Input } from "@/components/ui/input";
import { useZone } from "@/components/ui/zone";
import { fromLocalInput, toLocalInput } from "./local-time";

interface MomentInputProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  value: string | undefined;
  onChange: (instant: string | undefined) => void;
}

/** A date and time in the viewer's zone. */
export function MomentInput({ value, onChange, ...rest }: MomentInputProps): ReactElement {
  const zone = useZone();
  // A year passes through 0002 and 0020 as it is typed, and the input must keep those.
  const [typed, setTyped] = useState("");
  return (
    <Input
      type="datetime-local"
      max="9998-12-31T23:59"
      value={fromLocalInput(typed) === value ? typed : value ? toLocalInput(value, zone) : ""}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(fromLocalInput(target.value));
      }}
      {...rest}
    />
  );
}
