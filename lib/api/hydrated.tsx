"use client";

import { hydrate, HydrationBoundary, useQueryClient, type DehydratedState } from "@tanstack/react-query";
import { useMemo, type ReactElement, type ReactNode } from "react";

/**
 * Gives the browser what the server fetched. By itself the boundary replaces old data only after the paint, so a page that is
 * visited again would show that first, and ask for it all once more. What nobody is looking at can be replaced at once.
 */
export function Hydrated({ state, children }: { state: DehydratedState; children: ReactNode }): ReactElement {
  const client = useQueryClient();
  useMemo(() => {
    const queries = state.queries.filter(
      ({ queryHash }) => client.getQueryCache().get(queryHash)?.observers.length === 0,
    );
    hydrate(client, { queries });
  }, [client, state]);
  return <HydrationBoundary state={state}>{children}</HydrationBoundary>;
}
