import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { queries } from "@/lib/api/client";
import type { FindingCount, HostDrift } from "@/lib/api/contract/desk";
import type { FindingCode } from "@/lib/diagnosis/findings";

/** Reports are not numbered changes, so nothing announces that these figures have moved. */
const refetchInterval = 10_000;

/** The findings that an exit point can cause. */
const TRAPS: FindingCode[] = ["exit-blocked", "unsafe-position"];

export function useDrift(modelId?: string): UseQueryResult<{ items: HostDrift[] }> {
  return useQuery(queries.desk.drift.queryOptions({ input: { modelId }, refetchInterval }));
}

export function useFindingCounts(modelId?: string): UseQueryResult<{ items: FindingCount[] }> {
  return useQuery(queries.desk.counts.queryOptions({ input: { modelId }, refetchInterval }));
}

/** Of real players: a simulated host makes its faults on purpose. */
export function timesTrapped(findings: FindingCount[]): number {
  return findings
    .filter(({ code, simulated }) => TRAPS.includes(code) && !simulated)
    .reduce((sum, { count }) => sum + count, 0);
}
