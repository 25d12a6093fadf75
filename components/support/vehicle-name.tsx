import type { ReactElement } from "react";
import { Badge } from "@/components/ui/badge";
import { VehicleLink } from "@/components/ui/links";
import type { ReportedRef } from "@/lib/api/contract/desk";

export function UnknownBadge(): ReactElement {
  return <Badge title="The game server reports this id, and the fleet does not have it">Not in the fleet</Badge>;
}

/** A link to the vehicle's page, if the fleet has one. */
export function VehicleName({ vehicle: { id, name, known } }: { vehicle: ReportedRef }): ReactElement {
  if (known) return <VehicleLink vehicle={{ id, plate: name }} />;
  return (
    <span className="inline-flex min-w-0 flex-wrap items-center gap-x-1.5">
      <code className="max-w-24 truncate text-xs" title={id}>
        {id}
      </code>
      <UnknownBadge />
    </span>
  );
}
