"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { ModelLink } from "@/components/ui/links";
import { Notice } from "@/components/ui/notice";
import { queries } from "@/lib/api/client";
import type { OffsetName } from "@/lib/vehicle/offsets";
import { HostLine } from "./host-status";
import { pointText } from "./point-text";

const REFRESH_MS = 3000;
const SHOWN = 6;
const NAMED = 3;

const POINTS: Record<OffsetName, string> = {
  driverSeatOffset: "driver seat",
  passengerSeatOffset: "passenger seat",
  exitOffset: "exit",
};

/** Warns of hosts whose offsets differ from the published ones, for one model or all. With none, it shows nothing. */
export function OffsetDrift({ modelId, className }: { modelId?: string; className?: string }): ReactElement | null {
  const { data } = useQuery(queries.desk.drift.queryOptions({ input: { modelId }, refetchInterval: REFRESH_MS }));
  const drifts = data?.items ?? [];
  if (drifts.length === 0) return null;
  return (
    <Notice tone="warning" title="The game uses other offsets than the published ones" className={className}>
      <ul className="mt-1.5 flex flex-col gap-2.5">
        {drifts.slice(0, SHOWN).map(({ host, model, offset, published, reported, distance, vehicles }, index) => (
          <li key={index} className="flex flex-col gap-0.5">
            {!modelId && model && <ModelLink model={model} />}
            <p>
              The {POINTS[offset]} is {distance.toFixed(1)} inches off: at <code>{pointText(reported)}</code> and not{" "}
              <code>{pointText(published)}</code>.
            </p>
            <p className="text-xs text-muted">
              {vehicles
                .slice(0, NAMED)
                .map(({ name }) => name)
                .join(", ")}
              {vehicles.length > NAMED && ` and ${vehicles.length - NAMED} more`}
            </p>
            <HostLine host={host} />
          </li>
        ))}
        {drifts.length > SHOWN && <li>And {drifts.length - SHOWN} smaller differences.</li>}
      </ul>
    </Notice>
  );
}
