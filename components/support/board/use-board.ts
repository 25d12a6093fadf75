import { useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useEffect } from "react";
import { queries } from "@/lib/api/client";
import type { HostUpdate, HostView } from "@/lib/api/contract/desk";
import { listen } from "@/lib/api/live";
import { applyUpdates } from "./updates";

/** However many hosts report, the board is drawn no more often than this. */
const APPLY_EVERY_MS = 200;
/** Past this the oldest updates are dropped, and the gap makes the board be fetched again. */
const MAX_WAITING = 2000;

/** Every host with its queue and seats: fetched once, and then kept up by the event stream. */
export function useBoard(): UseQueryResult<{ hosts: HostView[] }> {
  const client = useQueryClient();

  useEffect(() => {
    const queryKey = queries.desk.board.queryKey();
    let waiting: { update: HostUpdate; heardAt: number }[] = [];
    const stopListening = listen(({ topic, data }) => {
      if (topic === "report")
        waiting = [...waiting.slice(-MAX_WAITING), { update: data as HostUpdate, heardAt: Date.now() }];
    });

    const timer = setInterval(() => {
      const board = client.getQueryData(queryKey);
      // Updates that come during a fetch wait for it, or a busy board would never catch up.
      if (!board || waiting.length === 0 || client.isFetching({ queryKey }) > 0) return;
      const aged = waiting.map(({ update, heardAt }) => ({ ...update, age: update.age + Date.now() - heardAt }));
      waiting = [];
      const { hosts, missed } = applyUpdates(board.hosts, aged);
      client.setQueryData(queryKey, { hosts });
      if (missed) void client.invalidateQueries({ queryKey });
    }, APPLY_EVERY_MS);

    return () => {
      stopListening();
      clearInterval(timer);
    };
  }, [client]);

  // An update leaves what it does not touch as the same object. Sharing by place in a list would copy all that has moved.
  return useQuery(queries.desk.board.queryOptions({ staleTime: 0, structuralSharing: false }));
}
