import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { queries } from "@/lib/api/client";
import type { FindingCount, HostDrift } from "@/lib/api/contract/desk";
import { EXIT_FAULTS } from "@/lib/diagnosis/findings";

/** Reports are not numbered changes, so nothing announces that these figures have moved. */
const refetchInterval = 10_000;

export function useDrift(modelId?: string): UseQueryResult<{ items: HostDrift[] }> {
  return useQuery(queries.desk.drift.queryOptions({ input: { modelId }, refetchInterval }));
}

export function useFindingCounts(modelId?: string): UseQueryResult<{ items: FindingCount[] }> {
  return useQuery(queries.desk.counts.queryOptions({ input: { modelId }, refetchInterval }));
}

/** Of real players: a simulated host makes its faults on purpose. */
export function timesTrapped(findings: FindingCount[]): number {
  return findings
    .filter(({ code, simulated }) => EXIT_FAULTS.includes(code) && !simulated)
    .reduce((sum, { count }) => sum + count, 0);
}
