"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { count } from "@/components/ui/count";
import { ModelLink } from "@/components/ui/links";
import { Loaded } from "@/components/ui/states";
import { queries } from "@/lib/api/client";
import type { FindingCount } from "@/lib/api/contract/desk";
import { KEPT_FOR_DAYS } from "@/lib/diagnosis/retention";
import { CAUSE_LABELS } from "@/lib/diagnosis/wording";
import { FindingBadge } from "./finding-badge";
import { SimulatedBadge } from "./host-status";

const REFRESH_MS = 15_000;

/** What has gone wrong in vehicles, by cause: for one model, or for each with the worst first. */
export function FindingCounts({ modelId }: { modelId?: string }): ReactElement {
  const query = useQuery(queries.desk.counts.queryOptions({ input: { modelId }, refetchInterval: REFRESH_MS }));
  return (
    <Loaded query={query}>
      {({ items }) => {
        const most = Math.max(...items.map((item) => item.count));
        if (items.length === 0)
          return <p className="text-muted">No game server has reported a finding in the last {KEPT_FOR_DAYS} days.</p>;
        if (modelId) return <Causes items={items} most={most} />;
        return (
          <div className="flex flex-col gap-6">
            {byModel(items).map((causes) => {
              const { model } = causes[0]!;
              return (
                <section key={model?.id ?? ""} aria-label={model?.name ?? "No model"} className="flex flex-col gap-2">
                  <h3 className="flex items-center justify-between gap-2 font-semibold">
                    {model ? <ModelLink model={model} /> : "No known model"}
                    <span className="text-xs font-normal text-muted">{count(totalOf(causes), "finding")}</span>
                  </h3>
                  <Causes items={causes} most={most} />
                </section>
              );
            })}
          </div>
        );
      }}
    </Loaded>
  );
}

function totalOf(items: FindingCount[]): number {
  return items.reduce((sum, item) => sum + item.count, 0);
}

/** Real findings outweigh any number of simulated ones. */
function byModel(items: FindingCount[]): FindingCount[][] {
  const ids = [...new Set(items.map(({ model }) => model?.id))];
  const real = (causes: FindingCount[]): number => totalOf(causes.filter(({ simulated }) => !simulated));
  return ids
    .map((id) => items.filter(({ model }) => model?.id === id))
    .sort((a, b) => real(b) - real(a) || totalOf(b) - totalOf(a));
}

function Causes({ items, most }: { items: FindingCount[]; most: number }): ReactElement {
  return (
    <ul aria-label="Findings by cause" className="flex flex-col gap-2.5">
      {items.map(({ code, cause, simulated, count: times, rescues }) => (
        <li key={`${code} ${cause} ${simulated}`} className="flex flex-col gap-1">
          <div className="flex flex-wrap items-center gap-1.5 text-xs text-muted">
            <FindingBadge code={code} />
            {cause && CAUSE_LABELS[cause]}
            {simulated && <SimulatedBadge />}
            <span className="ml-auto tabular-nums">
              <span className="font-medium text-ink">{count(times, "time")}</span>
              {rescues > 0 && `, ${count(rescues, "rescue")}`}
            </span>
          </div>
          <div className="h-1 rounded-full bg-hover">
            <div className="h-1 rounded-full bg-accent" style={{ width: `${(100 * times) / most}%` }} />
          </div>
        </li>
      ))}
    </ul>
  );
}
