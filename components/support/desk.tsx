"use client";

import { Server } from "lucide-react";
import dynamic from "next/dynamic";
import { useQueryStates } from "nuqs";
import { useCallback, useRef, type ReactElement } from "react";
import { ButtonLink } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { PageHeader } from "@/components/ui/page";
import { SearchInput } from "@/components/ui/search-input";
import { Select } from "@/components/ui/select";
import { Empty, Loaded, Loading } from "@/components/ui/states";
import { mayLeave } from "@/components/ui/use-leave-warning";
import type { HostView } from "@/lib/api/contract/desk";
import { Board } from "./board/board";
import { useBoard } from "./board/use-board";
import { BrowserNotices } from "./browser-notices";
import { DESK_PARAMS, type Inspect } from "./desk-params";
import { hostOptions } from "./host-options";
import { Queue } from "./queue";
import { SearchResults } from "./search-results";

const CharacterInspector = dynamic(async () => (await import("./inspector/character-inspector")).CharacterInspector, {
  loading: () => <Loading />,
});
const HistoryInspector = dynamic(async () => (await import("./inspector/history-inspector")).HistoryInspector, {
  loading: () => <Loading />,
});

export function Desk(): ReactElement {
  const board = useBoard();
  const [{ host, search, who }, set] = useQueryStates(DESK_PARAMS);
  const hosts = board.data?.hosts ?? [];
  const chosen = hosts.find(({ id }) => id === host);
  const inspect = useCallback<Inspect>(
    ({ hostId, characterId }) => {
      if (mayLeave()) void set({ on: hostId, who: characterId }, { history: "push" });
    },
    [set],
  );
  return (
    <>
      <PageHeader title="Desk">
        {hosts.length > 0 && <BrowserNotices hosts={chosen ? [chosen] : hosts} onInspect={inspect} />}
        {hosts.length > 1 && (
          <Select
            aria-label="Game server"
            options={[{ value: "", label: "All game servers" }, ...hostOptions(hosts)]}
            value={chosen?.id ?? ""}
            onChange={(host) => set({ host })}
            className="max-w-56"
          />
        )}
      </PageHeader>
      <Loaded query={board}>
        {() =>
          hosts.length > 0 || search || who ? <Panes all={hosts} chosen={chosen} inspect={inspect} /> : <NoHosts />
        }
      </Loaded>
    </>
  );
}

function NoHosts(): ReactElement {
  return (
    <Empty
      icon={Server}
      title="No game server is connected"
      action={<ButtonLink href="/hosts">Go to Game servers</ButtonLink>}
    >
      Once an admin has registered one and it sends reports, whoever is stuck on it shows here.
    </Empty>
  );
}

interface PanesProps {
  all: HostView[];
  chosen: HostView | undefined;
  inspect: Inspect;
}

/** The queue or a search, beside the board or the inspector. A narrow screen shows the inspector alone. */
function Panes({ all, chosen, inspect }: PanesProps): ReactElement {
  const hosts = chosen ? [chosen] : all;
  const [{ search, on, who }, set] = useQueryStates(DESK_PARAMS);
  const subject = who ? { hostId: on, characterId: who } : null;
  const inspected = all.find(({ id }) => id === on);
  const list = useRef<HTMLDivElement>(null);

  async function close(): Promise<void> {
    if (!mayLeave()) return;
    const row = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    await set({ on: "", who: "" }, { history: "push" });
    (row?.isConnected ? row : list.current)?.focus();
  }

  return (
    <div className="relative flex min-h-0 grow max-lg:flex-col max-lg:overflow-y-auto">
      <div
        ref={list}
        tabIndex={-1}
        className={cn(
          "flex shrink-0 flex-col outline-none max-lg:border-b lg:w-80 lg:border-r",
          subject && "max-lg:hidden",
        )}
      >
        <div className="border-b px-3 py-2">
          <SearchInput
            label="Search the game servers"
            placeholder="Player name, Steam ID or plate"
            value={search}
            onChange={(search) => set({ search })}
            className="sm:w-full"
          />
        </div>
        <div className="relative flex min-h-0 grow flex-col lg:overflow-y-auto">
          {search.trim() ? (
            <SearchResults search={search} host={chosen} selected={subject} onInspect={inspect} />
          ) : (
            <Queue hosts={hosts} selected={subject} onInspect={inspect} />
          )}
        </div>
      </div>
      {!subject && <Board hosts={hosts} onInspect={inspect} />}
      {subject &&
        (inspected?.pulse ? (
          <CharacterInspector key={`${on} ${who}`} subject={subject} onClose={close} />
        ) : (
          <HistoryInspector key={who} characterId={who} why={on && whyNoReport(inspected)} onClose={close} />
        ))}
    </div>
  );
}

function whyNoReport(host: HostView | undefined): string {
  return host ? `${host.name} has sent no report since Motorpool started.` : "That game server has been removed.";
}
