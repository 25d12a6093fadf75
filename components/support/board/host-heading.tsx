import { CircleHelp } from "lucide-react";
import type { ReactElement } from "react";
import { HostName, HostStatus } from "@/components/occupancy/host-status";
import { count } from "@/components/ui/count";
import type { HostView } from "@/lib/api/contract/desk";
import { FINDING_TITLES } from "@/lib/diagnosis/wording";

export function HostHeading({ host }: { host: HostView }): ReactElement {
  const { pulse } = host;
  return (
    <div className="sticky top-0 z-20 flex flex-wrap items-center bg-surface gap-x-1.5 gap-y-1 px-4 py-2.5">
      <h2 className="flex min-w-0 font-semibold">
        <HostName host={host} />
      </h2>
      <HostStatus host={host} />
      {pulse && (
        <p className="ml-auto text-xs text-muted tabular-nums">
          {count(pulse.players, "player")} · {count(pulse.vehicles, "vehicle")}
        </p>
      )}
      {pulse && pulse.blindSpots.length > 0 && (
        <p className="flex w-full gap-1.5 text-xs text-muted">
          <CircleHelp className="mt-px size-3.5" />
          Cannot tell from its reports: {pulse.blindSpots.map((code) => FINDING_TITLES[code]).join(", ")}.
        </p>
      )}
    </div>
  );
}
