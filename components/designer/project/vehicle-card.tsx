import { Box, GitCompareArrows, LoaderCircle } from "lucide-react";
import Link from "next/link";
import type { ReactElement, ReactNode } from "react";
import { VerdictBadge } from "@/components/designer/verdict";
import { Badge } from "@/components/ui/badge";
import { Checkbox } from "@/components/ui/checkbox";
import { cn } from "@/components/ui/cn";
import { count } from "@/components/ui/count";
import { pathTo } from "@/components/ui/paths";
import type { Model } from "@/lib/api/contract/models";
import { sizeText } from "@/lib/layout/inches";
import { faultsOf } from "@/lib/layout/verdict";
import { useDifferences } from "./use-differences";
import type { ListedVehicle } from "./use-vehicles";

interface VehicleCardProps {
  vehicle: ListedVehicle;
  /** The one that has this prefab, or that would be linked to it. */
  model: Model | undefined;
  /** Absent where it cannot be chosen. */
  choice?: { checked: boolean; onChange: (checked: boolean) => void };
}

export function VehicleCard({ vehicle, model, choice }: VehicleCardProps): ReactElement {
  const { found, measured, picture } = vehicle;
  const linked = model?.prefabPath === found.reference ? model : undefined;
  const message = measured?.problem ?? faultsOf(measured?.report?.checks ?? [])[0]?.message;
  return (
    <li
      aria-label={found.name}
      className={cn("flex flex-col overflow-hidden rounded-lg border", choice?.checked && "border-accent")}
    >
      <div className="flex aspect-8/5 items-center justify-center border-b bg-viewport text-faint">
        {picture ? (
          <img src={picture} alt="" className="size-full object-contain" />
        ) : measured ? (
          <Box />
        ) : (
          <LoaderCircle className="animate-spin" />
        )}
      </div>
      <div className="flex flex-col gap-1.5 px-3 pt-2.5 pb-3 wrap-anywhere">
        {choice ? (
          <Checkbox label={found.name} className="font-medium" {...choice} />
        ) : linked ? (
          <Link href={pathTo("model", linked.id)} prefetch={false} className="link self-start font-medium">
            {linked.name}
          </Link>
        ) : (
          <p className="font-medium">{found.name}</p>
        )}
        <div className="flex min-h-5 flex-wrap items-center gap-1.5">
          {measured &&
            (measured.report ? <VerdictBadge verdict={measured.report.verdict} /> : <Badge>Not checked</Badge>)}
          {linked && <Standing model={linked} vehicle={vehicle} />}
        </div>
        {message && <p className="text-xs">{message}</p>}
        {model && !linked && (
          <p className="text-xs">Adding links it to the model {model.name}, whose layout stays as it is.</p>
        )}
        <p className="text-xs text-muted">
          {measured?.shape && <span className="block">{sizeText(measured.shape.size)}</span>}
          {found.path}
        </p>
        <Warnings warnings={measured?.warnings ?? []} />
      </div>
    </li>
  );
}

function Standing({ model, vehicle: { found, measured } }: { model: Model; vehicle: ListedVehicle }): ReactNode {
  const differences = useDifferences(model, "prefab" in found ? found.prefab : undefined, measured?.shape);
  if (!model.published) return <Badge>Added, not published</Badge>;
  if (!differences) return null;
  if (differences.length === 0) return <Badge>As published</Badge>;
  return differences.map((what) => (
    <Badge key={what} tone="warning" icon={GitCompareArrows}>
      Other {what} than published
    </Badge>
  ));
}

function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <details open={warnings.length === 1} className="text-xs">
      <summary className="cursor-pointer rounded text-warning">{count(warnings.length, "note")} on its files</summary>
      <ul className="mt-1 flex flex-col gap-1 text-muted">
        {warnings.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </details>
  );
}
