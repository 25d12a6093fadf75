"use client";

import { Command } from "cmdk";
import { LoaderCircle, Search, type LucideIcon } from "lucide-react";
import { useState, type ReactElement } from "react";
import { cn } from "./cn";
import { errorText } from "./error-text";

export interface Choice {
  key: string;
  title: string;
  detail?: string;
  icon?: LucideIcon;
  onSelect: () => void;
}

interface CommandListProps {
  label: string;
  placeholder: string;
  search: string;
  onSearch: (search: string) => void;
  choices: Choice[];
  /** The choices shown answer an earlier search. */
  isStale: boolean;
  error: Error | null;
  size?: "md" | "lg";
}

/** A search box over choices that the caller has already found. */
export function CommandList(props: CommandListProps): ReactElement {
  const { label, placeholder, search, onSearch, choices, isStale, error, size = "md" } = props;
  const [pointedAt, setPointedAt] = useState("");
  const active = choices.find(({ key }) => key === pointedAt) ?? choices[0];
  const Icon = isStale ? LoaderCircle : Search;

  return (
    <Command
      label={label}
      shouldFilter={false}
      vimBindings={false}
      loop
      value={active?.key ?? ""}
      onValueChange={setPointedAt}
      // A quick typist's Enter must not take the first answer to half a word.
      onKeyDown={(event) => event.key === "Enter" && isStale && event.preventDefault()}
      className="flex min-h-0 flex-col outline-none"
    >
      <div className="flex shrink-0 items-center gap-2 border-b px-3">
        <Icon className={cn("text-faint", isStale && "animate-spin")} />
        <Command.Input
          value={search}
          onValueChange={(text) => {
            setPointedAt("");
            onSearch(text);
          }}
          maxLength={100}
          placeholder={placeholder}
          className={cn(
            "w-full outline-none placeholder:text-faint ios:text-base",
            size === "lg" ? "h-12 text-[15px]" : "h-9",
          )}
        />
      </div>
      <Command.List
        aria-busy={isStale}
        className={cn("scroll-py-1 overflow-y-auto p-1", size === "lg" ? "max-h-96" : "max-h-64", !active && "hidden")}
      >
        {choices.map(({ key, title, detail, icon: ChoiceIcon, onSelect }) => (
          <Command.Item
            key={key}
            value={key}
            onSelect={onSelect}
            className={cn(
              "flex cursor-pointer items-center gap-2 rounded-md px-2 aria-selected:bg-hover",
              size === "lg" ? "h-9" : "h-8",
            )}
          >
            {ChoiceIcon && <ChoiceIcon className="text-muted" />}
            <span className="truncate">{title}</span>{" "}
            {detail && <span className="ml-auto max-w-1/2 shrink-0 truncate text-xs text-muted">{detail}</span>}
          </Command.Item>
        ))}
      </Command.List>
      {(error || !active) && (
        <p role="status" className="px-3 py-5 text-center wrap-anywhere text-muted">
          {error
            ? errorText(error)
            : isStale
              ? "Searching…"
              : search
                ? `Nothing matches “${search}”.`
                : "There are none yet."}
        </p>
      )}
    </Command>
  );
}
