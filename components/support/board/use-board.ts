import { useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { useEffect } from "react";
import { queries } from "@/lib/api/client";
import type { HostNews, HostView } from "@/lib/api/contract/desk";
import { listen } from "@/lib/api/live";
import { applyNews } from "./news";

/** However many hosts report, the board is drawn no more often than this. */
const APPLY_EVERY_MS = 200;
/** Past this the oldest news is dropped, and the gap makes the board be fetched again. */
const MAX_WAITING = 2000;

/** Every host with its queue and seats: fetched once, and then kept up by the event stream. */
export function useBoard(): UseQueryResult<{ hosts: HostView[] }> {
  const client = useQueryClient();

  useEffect(() => {
    const queryKey = queries.desk.board.queryKey();
    let waiting: { news: HostNews; heardAt: number }[] = [];
    const stopListening = listen(({ topic, data }) => {
      if (topic === "report")
        waiting = [...waiting.slice(-MAX_WAITING), { news: data as HostNews, heardAt: Date.now() }];
    });

    const timer = setInterval(() => {
      const board = client.getQueryData(queryKey);
      // News that comes during a fetch waits for it, or a busy board would never catch up.
      if (!board || waiting.length === 0 || client.isFetching({ queryKey }) > 0) return;
      const aged = waiting.map(({ news, heardAt }) => ({ ...news, age: news.age + Date.now() - heardAt }));
      waiting = [];
      const { hosts, missed } = applyNews(board.hosts, aged);
      client.setQueryData(queryKey, { hosts });
      if (missed) void client.invalidateQueries({ queryKey });
    }, APPLY_EVERY_MS);

    return () => {
      stopListening();
      clearInterval(timer);
    };
  }, [client]);

  // News leaves what it does not touch as the same object. Sharing by place in a list would copy all that has moved.
  return useQuery(queries.desk.board.queryOptions({ staleTime: 0, structuralSharing: false }));
}
