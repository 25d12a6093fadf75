import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useQueryStates } from "nuqs";
import { useEditor } from "@/components/designer/editor/editor-context";
import { textParam } from "@/components/lists/list-params";
import { queries } from "@/lib/api/client";
import type { ModelExit } from "@/lib/api/contract/replays";

const REFRESH_MS = 15_000;

export interface FailedExits {
  exits: ModelExit[];
  /** It is kept in the address, which is how a replay opens its exit. */
  selected: ModelExit | undefined;
  select(id: string | null): void;
  error: Error | null;
}

/** The exits on game servers that went wrong: the model's, or those of the one vehicle whose own offsets are being edited. */
export function useFailedExits(): FailedExits {
  const { id } = useEditor().model;
  const [{ exit, vehicle }, set] = useQueryStates({ exit: textParam, vehicle: textParam });
  const { data, error } = useQuery(
    queries.replays.ofModel.queryOptions({
      input: { id, including: exit || undefined },
      placeholderData: keepPreviousData,
      refetchInterval: REFRESH_MS,
    }),
  );
  const exits = data?.items.filter(({ overriddenBy }) => !vehicle || overriddenBy?.id === vehicle) ?? [];
  return { exits, selected: exits.find((it) => it.id === exit), select: (exit) => void set({ exit }), error };
}
