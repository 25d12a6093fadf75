import { Box, DoorClosed, GitCompareArrows } from "lucide-react";
import Link from "next/link";
import type { ReactElement } from "react";
import { VerdictBadge } from "@/components/designer/verdict";
import { Badge } from "@/components/ui/badge";
import { count } from "@/components/ui/count";
import { pathTo } from "@/components/ui/paths";
import type { Model } from "@/lib/api/contract/models";
import { ModelMenu } from "./model-menu";

interface ModelCardProps {
  model: Model;
  /** Whether a game server uses other offsets than the published ones. */
  drifts: boolean;
  /** How often its exit has trapped a player. */
  trapped: number;
}

export function ModelCard({ model, drifts, trapped }: ModelCardProps): ReactElement {
  const { id, name, published, thumbnailUrl, vehicleCount, hasDraft } = model;
  const verdict = published?.verdict ?? model.unpublishedVerdict;
  return (
    <li className="relative flex flex-col overflow-hidden rounded-lg border outline-accent-ink hover:border-line-strong hover:shadow-control has-[a:focus-visible]:outline-2">
      <div className="flex aspect-8/5 items-center justify-center overflow-hidden border-b bg-viewport text-faint">
        {thumbnailUrl ? <img src={thumbnailUrl} alt="" loading="lazy" className="size-full object-contain" /> : <Box />}
      </div>
      <div className="flex flex-col gap-1 px-3 pt-2 pb-3">
        <div className="flex min-h-7 items-center justify-between gap-2">
          <Link
            href={pathTo("model", id)}
            prefetch={false}
            className="truncate font-medium outline-none after:absolute after:inset-0"
          >
            {name}
          </Link>
          <div className="relative -mr-1.5">
            <ModelMenu model={model} />
          </div>
        </div>
        <div className="flex flex-wrap items-center gap-1.5">
          {verdict && <VerdictBadge verdict={verdict} />}
          {!published && <Badge>Not published</Badge>}
          {hasDraft && <Badge tone="accent">Your draft</Badge>}
          {model.prefabDiffers && (
            <Badge tone="warning" icon={GitCompareArrows}>
              Differs in the prefab
            </Badge>
          )}
          {drifts && (
            <Badge tone="warning" icon={GitCompareArrows}>
              Differs in game
            </Badge>
          )}
          {trapped > 0 && (
            <Badge tone="danger" icon={DoorClosed}>
              {trapped} trapped
            </Badge>
          )}
        </div>
        {published?.problems[0] && <p className="mt-0.5 line-clamp-2 text-xs">{published.problems[0]}</p>}
        <p className="mt-0.5 text-xs text-muted">
          {count(vehicleCount, "vehicle")}
          {published && ` · revision ${published.number}`}
        </p>
      </div>
    </li>
  );
}
