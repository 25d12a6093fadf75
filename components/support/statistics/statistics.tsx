"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import { useQueryStates } from "nuqs";
import type { ReactElement } from "react";
import { Segmented } from "@/components/ui/segmented";
import { Empty, Loaded } from "@/components/ui/states";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { useZone } from "@/components/ui/zone";
import { queries } from "@/lib/api/client";
import type { HostView } from "@/lib/api/contract/desk";
import type { Statistics as Figures } from "@/lib/api/contract/statistics";
import { SIMULATED_KEPT_FOR_DAYS } from "@/lib/diagnosis/retention";
import { CAUSE_LABELS, FINDING_TITLES } from "@/lib/diagnosis/wording";
import { DESK_PARAMS } from "../desk-params";
import { averageText, Segments } from "./bands";
import { ByDay } from "./by-day";

const REFRESH_MS = 15_000;

const PERIODS = (["14", "30", "90"] as const).map((value) => ({ value, label: `${value} days` }));
const SOURCES = [
  { value: "real", label: "Real" },
  { value: "simulated", label: "Simulated" },
] as const;

/** How many got stuck and for how long. Simulated hosts are never added to real ones. */
export function Statistics({ hosts }: { hosts: HostView[] }): ReactElement {
  const [{ days, source: chosen }, set] = useQueryStates(DESK_PARAMS);
  const source = chosen || (hosts.every((host) => host.simulated) ? "simulated" : "real");
  const simulated = source === "simulated";
  const zone = useZone();
  const input = { days: simulated ? SIMULATED_KEPT_FOR_DAYS : Number(days), zone, simulated };
  const query = useQuery(
    queries.desk.statistics.queryOptions({ input, refetchInterval: REFRESH_MS, placeholderData: keepPreviousData }),
  );
  return (
    <div className="@container flex max-w-4xl flex-col gap-6 p-4">
      <div className="flex flex-wrap items-center gap-2">
        <p className="mr-auto text-muted">
          On all {source} game servers, in the last {input.days} days ({zone.replaceAll("_", " ")} time).
        </p>
        {!simulated && (
          <Segmented label="Period" size="sm" options={PERIODS} value={days} onChange={(days) => set({ days })} />
        )}
        {(simulated || chosen || hosts.some((host) => host.simulated)) && (
          <Segmented
            label="Game servers"
            size="sm"
            options={SOURCES}
            value={source}
            onChange={(source) => set({ source })}
          />
        )}
      </div>
      <Loaded query={query}>
        {(figures) =>
          figures.total.count === 0 ? (
            <Empty icon={ChartColumn} title="Nobody was seen to be stuck">
              Findings that keep a player from playing are counted here, as game servers report them.
            </Empty>
          ) : (
            <>
              <Totals {...figures} />
              <ByDay {...figures} />
              <ByCause {...figures} />
            </>
          )
        }
      </Loaded>
    </div>
  );
}

function Totals({ players, total }: Figures): ReactElement {
  const figures = {
    "Players stuck": players,
    "Times stuck": total.count,
    "Average time": averageText(total),
    "Over 2 minutes": total.lasted[2]! + total.lasted[3]!,
  };
  return (
    <dl className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line @xl:grid-cols-4">
      {Object.entries(figures).map(([label, figure]) => (
        <div key={label} className="bg-surface px-4 py-3">
          <dt className="text-xs text-muted">{label}</dt>
          <dd className="text-lg font-semibold tabular-nums">{figure.toLocaleString("en-GB")}</dd>
        </div>
      ))}
    </dl>
  );
}

function ByCause({ causes }: Figures): ReactElement {
  const most = causes[0]!.count;
  return (
    <section aria-label="By cause" className="flex flex-col gap-3">
      <h3 className="font-semibold">By cause</h3>
      <Table label="Stuck by cause" className="rounded-lg border">
        <thead>
          <tr>
            <Th>Finding</Th>
            <Th className="w-0 text-right">Times</Th>
            <Th className="w-0 text-right">Average</Th>
          </tr>
        </thead>
        <tbody>
          {causes.map((stuck) => (
            <Tr key={`${stuck.code} ${stuck.cause}`}>
              <Td className="py-2">
                {FINDING_TITLES[stuck.code]}
                {stuck.cause && <span className="text-muted"> · {CAUSE_LABELS[stuck.cause]}</span>}
                <div
                  className="mt-1 flex h-1.5 min-w-0.5 overflow-hidden rounded-xs"
                  style={{ width: `${(100 * stuck.count) / most}%` }}
                >
                  <Segments stuck={stuck} />
                </div>
              </Td>
              <Td className="text-right font-medium tabular-nums">{stuck.count.toLocaleString("en-GB")}</Td>
              <Td className="text-right whitespace-nowrap text-muted tabular-nums">{averageText(stuck)}</Td>
            </Tr>
          ))}
        </tbody>
      </Table>
    </section>
  );
}
