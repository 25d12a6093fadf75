"use client";

import type { ComponentProps, ReactElement } from "react";
import { cn } from "./cn";
import { useFieldControl } from "./field";

interface SliderProps extends Omit<ComponentProps<"input">, "value" | "onChange" | "type"> {
  value: number;
  onChange: (value: number) => void;
}

export function Slider({ onChange, className, ...rest }: SliderProps): ReactElement {
  return (
    <input
      type="range"
      {...useFieldControl()}
      onChange={(event) => onChange(event.target.valueAsNumber)}
      className={cn(
        "h-5 w-full min-w-0 appearance-none rounded bg-transparent enabled:cursor-pointer disabled:opacity-50",
        "[&::-webkit-slider-runnable-track]:h-1 [&::-webkit-slider-runnable-track]:rounded-full [&::-webkit-slider-runnable-track]:bg-line-strong",
        "[&::-webkit-slider-thumb]:-mt-1.25 [&::-webkit-slider-thumb]:size-3.5 [&::-webkit-slider-thumb]:appearance-none [&::-webkit-slider-thumb]:rounded-full [&::-webkit-slider-thumb]:bg-accent",
        "[&::-moz-range-track]:h-1 [&::-moz-range-track]:rounded-full [&::-moz-range-track]:bg-line-strong",
        "[&::-moz-range-thumb]:size-3.5 [&::-moz-range-thumb]:rounded-full [&::-moz-range-thumb]:border-0 [&::-moz-range-thumb]:bg-accent",
        className,
      )}
      {...rest}
    />
  );
}
