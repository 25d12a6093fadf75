"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import type { Named } from "@/lib/api/contract/refs";
import { CommandList } from "./command-list";
import type { PickerSource } from "./picker";
import { OpenedPopover } from "./opened-popover";
import { useDebounced } from "./use-debounced";

interface OpenedPickerProps {
  trigger: ReactElement;
  source: PickerSource;
  onChoose: (value: Named) => void;
}

export function OpenedPicker({ trigger, source, onChoose }: OpenedPickerProps): ReactElement {
  return (
    <OpenedPopover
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
            onChoose(chosen);
          }}
        />
      )}
    </OpenedPopover>
  );
}

function Results({ source, onChoose }: Omit<OpenedPickerProps, "trigger">): ReactElement {
  const [typed, setTyped] = useState("");
  const search = useDebounced(typed);
  const found = useQuery({
    queryKey: ["picker", source.noun, search],
    queryFn: ({ signal }) => source.find(search || undefined, signal),
    placeholderData: keepPreviousData,
  });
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
      isStale={typed !== search || found.isPlaceholderData || found.isPending}
      error={found.error}
    />
  );
}
