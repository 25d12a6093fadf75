"use client";

import { ChevronsUpDown, X, type LucideIcon } from "lucide-react";
import { lazy, type ReactElement } from "react";
import type { Named } from "@/lib/api/contract/refs";
import { cn } from "./cn";
import { useFieldControl } from "./field";
import { CONTROL_CLASS } from "./input";
import { OnFirstUse } from "./on-first-use";
import type * as Opened from "./opened-picker";

const load = (): Promise<typeof Opened> => import("./opened-picker");
const OpenedPicker = lazy(async () => ({ default: (await load()).OpenedPicker }));

export interface PickerSource {
  noun: string;
  icon: LucideIcon;
  /** What the search looks in. */
  searches: string;
  find: (search: string | undefined, signal: AbortSignal) => Promise<(Named & { detail?: string })[]>;
}

export interface PickerProps {
  value: Named | null;
  onChange: (value: Named | null) => void;
  /** Its accessible name, when it is not inside a `Field`. */
  label?: string;
  placeholder?: string;
  clearable?: boolean;
  disabled?: boolean;
  className?: string;
}

/** Chooses one of very many, by searching on the server. */
export function Picker(props: PickerProps & { source: PickerSource }): ReactElement {
  const { source, value, onChange, label, placeholder, clearable, disabled, className } = props;
  const { name: _name, ...control } = useFieldControl();
  const canClear = clearable && value !== null;

  const trigger = (
    <button
      type="button"
      role="combobox"
      aria-label={label}
      disabled={disabled}
      className={cn(CONTROL_CLASS, "flex items-center gap-2 pr-7 text-left")}
      {...control}
    >
      <source.icon className="size-3.5 text-faint" />
      <span className={cn("truncate", !value && "text-faint")}>
        {value?.name ?? placeholder ?? `Choose a ${source.noun}`}
      </span>
      {!canClear && <ChevronsUpDown className="absolute right-2 size-3.5 text-faint" />}
    </button>
  );

  return (
    <div className={cn("relative min-w-0", className)}>
      <OnFirstUse trigger={trigger} popup="dialog" load={load}>
        {() => <OpenedPicker trigger={trigger} source={source} onChoose={onChange} />}
      </OnFirstUse>
      {canClear && (
        <button
          type="button"
          aria-label={`Clear the ${source.noun}`}
          onClick={() => onChange(null)}
          className="absolute top-1 right-1 rounded p-1.25 text-muted hover:bg-hover"
        >
          <X className="size-3.5" />
        </button>
      )}
    </div>
  );
}
