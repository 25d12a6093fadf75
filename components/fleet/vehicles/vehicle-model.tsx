import type { ReactElement } from "react";
import { ModelLink } from "@/components/ui/links";
import { Badge } from "@/components/ui/badge";
import type { Vehicle } from "@/lib/api/contract/vehicles";

export function VehicleModel({ vehicle: { model, reportedModel } }: { vehicle: Vehicle }): ReactElement {
  if (model) return <ModelLink model={model} />;
  return (
    <span className="flex flex-wrap items-center gap-x-2">
      <Badge tone="warning">No model</Badge>
      {reportedModel && <span className="max-w-52 truncate text-muted">Reported as {reportedModel}</span>}
    </span>
  );
}
