"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import { count } from "@/components/ui/count";
import { errorText } from "@/components/ui/error-text";
import { Notice } from "@/components/ui/notice";
import { Box } from "@/components/ui/page";
import { TabPanel, Tabs } from "@/components/ui/tabs";
import { withLocalTimes } from "@/components/ui/time-text";
import { useDebounced } from "@/components/ui/use-debounced";
import type { Preview, PreviewPage } from "@/lib/api/contract/previews";
import { PREVIEW_PAGE_SIZE } from "@/lib/api/page-sizes";
import { ChangeTable, LossTable } from "./effect-tables";
import { Pager } from "./pager";

interface EffectViewProps {
  /** The first page. */
  preview: Preview;
  loadPage: (page: PreviewPage) => Promise<Preview>;
  /** A later page turned out to be of another effect. */
  onOutdated: () => unknown;
}

/** What a write would do, losses first. Every row can be paged to or searched for. */
export function EffectView(props: EffectViewProps): ReactElement {
  const { losses, changes, notes, unchanged, fingerprint } = props.preview;
  const lists = <Lists key={fingerprint} {...props} />;
  return (
    <div className="flex shrink-0 flex-col gap-2">
      <p role="status" className="font-medium">
        {unchanged ??
          (losses.total > 0
            ? `${count(losses.characters, "character loses", "characters lose")} access.`
            : "Nobody loses access.")}
      </p>
      {losses.total > 0 && lists}
      {notes.length > 0 && (
        <Notice tone="warning">
          <ul aria-label="Notes" tabIndex={0} className="flex max-h-36 flex-col gap-1 overflow-y-auto">
            {notes.map((note, index) => (
              <li key={index}>{withLocalTimes(note)}</li>
            ))}
          </ul>
        </Notice>
      )}
      {losses.total === 0 && changes.total > 0 && lists}
    </div>
  );
}

const LISTS = [
  { value: "losses", label: "Losses" },
  { value: "changes", label: "Changes" },
] as const;

function Lists({ preview, loadPage, onOutdated }: EffectViewProps): ReactElement {
  const tabs = LISTS.map((tab) => ({ ...tab, count: preview[tab.value].total })).filter((tab) => tab.count > 0);
  const [tab, setTab] = useState(tabs[0]!.value);
  const [typed, setTyped] = useState("");
  const search = useDebounced(typed, 300);
  const [place, setPlace] = useState({ tab, search, offset: 0 });
  const offset = place.tab === tab && place.search === search ? place.offset : 0;

  const isFirst = offset === 0 && search === "";
  const later = useQuery({
    queryKey: ["preview page", preview.fingerprint, search, offset],
    async queryFn() {
      const page = await loadPage({ search, offset });
      if (page.fingerprint !== preview.fingerprint) onOutdated();
      return page;
    },
    enabled: !isFirst,
    placeholderData: keepPreviousData,
    gcTime: 0,
    staleTime: "static",
  });
  const page = isFirst ? preview : (later.data ?? preview);
  const { matching, total } = page[tab];

  return (
    <Box>
      <Tabs label="Effect" value={tab} onChange={setTab} tabs={tabs}>
        <TabPanel value={tab} tabIndex={-1} aria-busy={later.isFetching} className="aria-busy:opacity-50">
          {tab === "losses" ? <LossTable losses={page.losses.items} /> : <ChangeTable changes={page.changes.items} />}
        </TabPanel>
      </Tabs>
      {later.error && <Notice tone="danger">{errorText(later.error)}</Notice>}
      {total > PREVIEW_PAGE_SIZE && (
        <Pager
          searchLabel="Find a name or plate"
          search={typed}
          onSearch={setTyped}
          offset={offset}
          onTurn={(to) => setPlace({ tab, search, offset: to })}
          matching={matching}
        />
      )}
    </Box>
  );
}
