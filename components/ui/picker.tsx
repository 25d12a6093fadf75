"use client";

import { ChevronsUpDown, X, type LucideIcon } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { Named } from "@/lib/api/contract/refs";
import { cn } from "./cn";
import { CommandList } from "./command-list";
import { useFieldControl } from "./field";
import { CONTROL_CLASS } from "./input";
import { Popover } from "./popover";
import { useSearch } from "./use-search";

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
      <Popover
        label={`Choose a ${source.noun}`}
        trigger={trigger}
        // A dialog underneath would swallow these, to keep the page still.
        onWheel={(event) => event.stopPropagation()}
        onTouchMove={(event) => event.stopPropagation()}
        className="flex w-(--radix-popper-anchor-width) min-w-72 flex-col p-0"
      >
        {(close) => (
          <Results
            source={source}
            onChoose={(chosen) => {
              close();
              onChange(chosen);
            }}
          />
        )}
      </Popover>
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

function Results({ source, onChoose }: { source: PickerSource; onChoose: (value: Named) => void }): ReactElement {
  const [typed, setTyped] = useState("");
  const found = useSearch(typed, (search) => ({
    queryKey: ["picker", source.noun, search],
    queryFn: ({ signal }) => source.find(search || undefined, signal),
  }));
  const choices = (found.data ?? []).map(({ id, name, detail }) => ({
    key: id,
    title: name,
    detail,
    onSelect: () => onChoose({ id, name }),
  }));
  return (
    <CommandList
      label={`Search ${source.noun}s`}
      placeholder={source.searches}
      search={typed}
      onSearch={setTyped}
      choices={choices}
      isStale={found.isStale}
      error={found.error}
    />
  );
}
