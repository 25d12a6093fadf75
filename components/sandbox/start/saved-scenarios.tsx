import { Link2, Trash2 } from "lucide-react";
import dynamic from "next/dynamic";
import Link from "next/link";
import { useState, type ReactElement } from "react";
import type { RowProps } from "@/components/lists/long-list";
import { MoreRows } from "@/components/lists/more-rows";
import { PagedList } from "@/components/lists/paged-list";
import { usePaged } from "@/components/lists/use-paged";
import { Button } from "@/components/ui/button";
import { Box, Section } from "@/components/ui/page";
import { SearchInput } from "@/components/ui/search-input";
import { Empty, Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { useDebounced } from "@/components/ui/use-debounced";
import { savedInSandbox } from "@/components/viewport/open-in-sandbox";
import { api, paged, queries } from "@/lib/api/client";
import type { SavedScenario } from "@/lib/api/contract/scenarios";
import { clockText } from "../clock-text";

const Confirm = dynamic(async () => (await import("@/components/ui/confirm")).Confirm, { ssr: false });

export function SavedScenarios({ onChoose }: { onChoose: () => void }): ReactElement {
  const [typed, setTyped] = useState("");
  const search = useDebounced(typed).trim();
  const query = usePaged(queries.scenarios.list.infiniteOptions(paged(search ? { search } : {})));
  const [removing, setRemoving] = useState<SavedScenario>();

  const row = (saved: SavedScenario, place: RowProps): ReactElement => (
    <li key={saved.id} className="flex min-h-11 items-center gap-3 py-1.5 pr-2 pl-3" {...place}>
      <div className="min-w-0 grow">
        <Link
          href={savedInSandbox(saved.id)}
          prefetch={false}
          onNavigate={onChoose}
          className="font-medium wrap-anywhere hover:underline"
        >
          {saved.title}
        </Link>
        {saved.note && <p className="truncate text-xs text-muted">{saved.note}</p>}
      </div>
      <p className="shrink-0 text-xs text-muted tabular-nums max-sm:hidden">
        {clockText(saved.seconds)} · {saved.author} · <Time value={saved.createdAt} format="relative" />
      </p>
      <Button
        variant="ghost"
        size="sm"
        icon={Trash2}
        aria-label={`Remove ${saved.title}`}
        onClick={() => setRemoving(saved)}
        className={saved.removable ? undefined : "invisible"}
      />
    </li>
  );

  return (
    <Section
      title="Saved scenarios"
      actions={<SearchInput label="Search saved scenarios" value={typed} onChange={setTyped} />}
    >
      <Box>
        <Loaded query={query}>
          {({ pages }) =>
            pages[0]?.items.length ? (
              <PagedList query={query} idOf={({ id }) => id} className="divide-y">
                {row}
              </PagedList>
            ) : (
              <Empty icon={Link2} title={search ? "No saved scenario matches" : "Nobody has saved a scenario yet"}>
                {search ? "Try a title, a note or a name." : "Play one and press Share, to get a link for other staff."}
              </Empty>
            )
          }
        </Loaded>
      </Box>
      {query.hasNextPage && <MoreRows query={query} />}
      {removing && (
        <Confirm
          title={`Remove “${removing.title}”?`}
          description="Its link will stop working."
          action="Remove scenario"
          danger
          onConfirm={() => api.scenarios.remove({ id: removing.id })}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </Section>
  );
}
