"use client";

import type { ClipboardEvent, ReactElement } from "react";
import type { Vec3 } from "@/lib/space/vector";
import { cn } from "./cn";
import { NumberInput, type NumberInputProps } from "./number-input";
import { readVector } from "./typed-numbers";

interface VectorInputProps extends Pick<NumberInputProps, "min" | "max" | "step" | "precision" | "disabled"> {
  /** Names the group, and with an axis each of its fields: "ExitOffset X". */
  label: string;
  value: Vec3;
  onChange: (value: Vec3) => void;
  axes?: readonly [string, string, string];
  className?: string;
}

/** Three number fields. Pasting `1,2,3` into any of them fills all three. */
export function VectorInput(props: VectorInputProps): ReactElement {
  const { label, value, onChange, axes = ["X", "Y", "Z"], className, ...limits } = props;
  const { min = -Infinity, max = Infinity } = limits;

  function onPaste(event: ClipboardEvent): void {
    const pasted = readVector(event.clipboardData.getData("text"));
    if (!pasted?.every((number) => number >= min && number <= max)) return;
    event.preventDefault();
    onChange(pasted);
  }

  function set(axis: number, number: number): void {
    const [x, y, z] = value.with(axis, number);
    onChange([x!, y!, z!]);
  }

  return (
    <div role="group" aria-label={label} onPaste={onPaste} className={cn("grid grid-cols-3 gap-1.5", className)}>
      {axes.map((name, axis) => (
        <NumberInput
          key={name}
          id={undefined}
          aria-label={`${label} ${name}`}
          prefix={name.charAt(0)}
          value={value[axis]!}
          onChange={(number) => set(axis, number)}
          {...limits}
        />
      ))}
    </div>
  );
}
