"use client";

import { useId, useState, type ComponentProps, type KeyboardEvent, type ReactElement } from "react";
import { cn } from "./cn";
import { FieldError } from "./field";
import { Input } from "./input";
import { readNumber } from "./typed-numbers";

export interface NumberInputProps extends Omit<ComponentProps<"input">, "value" | "onChange" | "min" | "max" | "step"> {
  value: number;
  /** Called with a valid number on Enter, on leaving the field, and for each arrow key. */
  onChange: (value: number) => void;
  min?: number;
  max?: number;
  /** What an arrow key adds: ten times as much with Shift, a tenth with Alt. */
  step?: number;
  /** The most decimals shown. */
  precision?: number;
  prefix?: string;
  unit?: string;
}

const ARROWS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

export function NumberInput(props: NumberInputProps): ReactElement {
  const { value, onChange, min = -Infinity, max = Infinity, step = 1, precision = 2, ...look } = props;
  const { prefix, unit, className, ...rest } = look;
  const errorId = useId();
  const [draft, setDraft] = useState<{ text: string; over: number; error?: string }>();
  // A value that changes from outside, as by a drag or an undo, replaces what was being typed.
  if (draft && !Object.is(draft.over, value)) setDraft(undefined);

  const round = (number: number): number => Number(number.toFixed(precision));

  function accept(number: number): void {
    setDraft(undefined);
    if (number !== value) onChange(number);
  }

  function commit(): void {
    if (!draft) return;
    const number = readNumber(draft.text);
    if (number === undefined) setDraft({ ...draft, error: "Enter a number." });
    else if (number < min) setDraft({ ...draft, error: `Enter ${min} or more.` });
    else if (number > max) setDraft({ ...draft, error: `Enter ${max} or less.` });
    else accept(number);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter") commit();
    if (event.key === "Escape") setDraft(undefined);
    const direction = ARROWS[event.key];
    if (!direction || rest.readOnly) return;
    event.preventDefault();
    const from = (draft && readNumber(draft.text)) ?? value;
    const by = direction * step * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1);
    accept(Math.min(max, Math.max(min, round(from + by))));
  }

  return (
    <div className={cn("relative flex min-w-0 flex-col gap-1", className)}>
      {prefix && <Affix className="left-2">{prefix}</Affix>}
      <Input
        role="spinbutton"
        aria-valuenow={round(value)}
        // A phone's decimal keypad has no minus sign.
        inputMode={min >= 0 ? "decimal" : "text"}
        value={draft?.text ?? String(round(value))}
        onChange={(event) => setDraft({ text: event.target.value, over: value })}
        onFocus={(event) => event.target.select()}
        onBlur={commit}
        onKeyDown={onKeyDown}
        className={cn("px-2 tabular-nums", prefix && "pl-6", unit && "pr-7")}
        {...(draft?.error && { "aria-invalid": true, "aria-describedby": errorId, "data-refused": true })}
        {...rest}
      />
      {unit && <Affix className="right-2">{unit}</Affix>}
      {draft?.error && <FieldError id={errorId}>{draft.error}</FieldError>}
    </div>
  );
}

function Affix({ className, children }: { className: string; children: string }): ReactElement {
  return (
    <span aria-hidden className={cn("pointer-events-none absolute top-2 text-xs text-faint", className)}>
      {children}
    </span>
  );
}
