"use client";

import dynamic from "next/dynamic";
import { useQueryStates } from "nuqs";
import type { ReactElement } from "react";
import { FindingCounts } from "@/components/occupancy/finding-counts";
import { OffsetDrift } from "@/components/occupancy/offset-drift";
import { Loading } from "@/components/ui/states";
import { TabPanel, Tabs } from "@/components/ui/tabs";
import type { HostView } from "@/lib/api/contract/desk";
import { KEPT_FOR_DAYS } from "@/lib/diagnosis/retention";
import { DESK_PARAMS, type Inspect } from "../desk-params";
import { HostHeading } from "./host-heading";
import { OccupiedVehicles } from "./occupied-vehicles";

const HostMap = dynamic(async () => (await import("./map/host-map")).HostMap, {
  ssr: false,
  loading: () => <Loading />,
});
const Statistics = dynamic(async () => (await import("../statistics/statistics")).Statistics, {
  loading: () => <Loading />,
});

/** Several hosts share these rows. Twenty full ones would have 2,000, which a browser cannot keep live. */
const ROWS = 120;
const MIN_ROWS_EACH = 5;

const TABS = [
  { value: "seats", label: "Seats" },
  { value: "map", label: "Map" },
  { value: "causes", label: "Causes" },
  { value: "statistics", label: "Statistics" },
] as const;

/** Who sits where on each host, as a list or from above, and what has gone wrong so far. */
export function Board({ hosts, onInspect }: { hosts: HostView[]; onInspect: Inspect }): ReactElement {
  const [{ view }, set] = useQueryStates(DESK_PARAMS);
  const maxRows = hosts.length > 1 ? Math.max(MIN_ROWS_EACH, Math.floor(ROWS / hosts.length)) : Infinity;
  return (
    <Tabs
      label="Board"
      tabs={TABS}
      value={view}
      onChange={(view) => set({ view })}
      className="grow max-lg:shrink-0"
      listClassName="h-12.25 items-end"
    >
      <TabPanel value="seats" className="relative">
        {hosts.map((host) => (
          <section key={host.id} aria-label={host.name} className="border-b">
            <HostHeading host={host} />
            {host.pulse && <OccupiedVehicles host={host} maxRows={maxRows} onInspect={onInspect} />}
          </section>
        ))}
      </TabPanel>
      <TabPanel value="map" className="relative flex flex-col empty:hidden">
        {hosts.map((host) => (
          <section key={host.id} aria-label={host.name} className="flex shrink-0 flex-col border-b has-[figure]:grow">
            <HostHeading host={host} />
            {host.pulse && <HostMap hostId={host.id} name={host.name} queue={host.queue} onInspect={onInspect} />}
          </section>
        ))}
      </TabPanel>
      <TabPanel value="causes" className="relative">
        <div className="flex max-w-2xl flex-col gap-5 p-4">
          <p className="text-muted">Findings in vehicles on all game servers, over the last {KEPT_FOR_DAYS} days.</p>
          <OffsetDrift />
          <FindingCounts />
        </div>
      </TabPanel>
      <TabPanel value="statistics" className="relative">
        <Statistics hosts={hosts} />
      </TabPanel>
    </Tabs>
  );
}
