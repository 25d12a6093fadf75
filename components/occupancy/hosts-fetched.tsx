"use client";

import { useQuery } from "@tanstack/react-query";
import { Check, Hourglass } from "lucide-react";
import type { ReactElement } from "react";
import { useMay } from "@/components/shell/staff";
import { queries } from "@/lib/api/client";
import type { Inputs } from "@/lib/api/contract";
import { POLLED } from "./age";
import { HostName } from "./host-status";

export function Fetched({ fetched }: { fetched: boolean }): ReactElement {
  return (
    <span className="flex shrink-0 items-center gap-1 text-muted">
      {fetched ? <Check className="size-3.5 text-success" /> : <Hourglass className="size-3.5 text-warning" />}
      {fetched ? "Fetched" : "Not fetched yet"}
    </span>
  );
}

/** Whether each host has fetched a change, or a vehicle's latest one. With no host, it shows nothing. */
export function HostsFetched(input: Inputs["hosts"]["list"]): ReactElement | null {
  const { data } = useQuery(
    queries.hosts.list.queryOptions({
      input,
      enabled: useMay("inspect"),
      staleTime: 0,
      refetchInterval: ({ state }) => !state.data?.items.every(({ fetched }) => fetched) && POLLED.refetchInterval,
    }),
  );
  const hosts = data?.items.filter(({ keyHint }) => keyHint !== null) ?? [];
  if (hosts.length === 0) return null;
  return (
    <ul aria-label="Game servers that have fetched it" className="flex flex-col gap-1.5 text-xs">
      {hosts.map((host) => (
        <li key={host.id} className="flex items-center justify-between gap-3">
          <HostName host={host} />
          <Fetched fetched={host.fetched} />
        </li>
      ))}
    </ul>
  );
}
