import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Time } from "@/components/ui/time";
import type { Host } from "@/lib/api/contract/hosts";

/** What Motorpool last could not take from a host, for whoever wrote its side. */
export function HostTroubles({ host: { lastRefusal, lastNotes } }: { host: Host }): ReactElement {
  return (
    <dl className="grid max-w-3xl gap-2 text-xs">
      {lastRefusal && (
        <Trouble icon={<CircleAlert className="text-danger" />} title="Last refusal" at={lastRefusal.at}>
          {[lastRefusal.message]}
        </Trouble>
      )}
      {lastNotes && (
        <Trouble icon={<TriangleAlert className="text-warning" />} title="Last notes on a report" at={lastNotes.at}>
          {lastNotes.notes}
        </Trouble>
      )}
    </dl>
  );
}

interface TroubleProps {
  icon: ReactNode;
  title: string;
  at: string;
  children: string[];
}

function Trouble({ icon, title, at, children }: TroubleProps): ReactElement {
  return (
    <div>
      <dt className="flex items-center gap-1.5 font-medium">
        {icon}
        {title}
        <Time value={at} format="relative" className="font-normal text-muted" />
      </dt>
      {children.map((line, index) => (
        <dd key={index} className="mt-0.5 pl-5.5 wrap-anywhere text-muted">
          {line}
        </dd>
      ))}
    </div>
  );
}
