import { pathTo, withQuery } from "@/components/ui/paths";

export function replayPath(id: string): string {
  return `/replays/${id}`;
}

/** The designer, open on the ExitOffset that a replay's exit used: the model's, or that of a vehicle which overrides it. */
export function exitPath(modelId: string, replayId: string, vehicleId?: string): string {
  return withQuery(pathTo("model", modelId), { vehicle: vehicleId, exit: replayId });
}
