import { createTanstackQueryUtils } from "@orpc/tanstack-query";
import { dehydrate, QueryClient, type FetchInfiniteQueryOptions, type FetchQueryOptions } from "@tanstack/react-query";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import type { Queries } from "./client";
import { connect } from "./connect";
import type { Api } from "./contract";
import { Hydrated } from "./hydrated";

declare global {
  /** Set by `motorpool serve`, so that rendering a page reaches the API without a socket. */
  var motorpoolApi: (request: Request) => Promise<Response>;
}

/** The API as the visitor sees it, for server components. */
export async function serverApi(): Promise<Api> {
  const cookie = (await headers()).get("cookie") ?? "";
  const client = connect({ origin: "http://motorpool", headers: { cookie }, fetch: globalThis.motorpoolApi });
  return client;
}

interface PrefetchProps {
  /** The same `queryOptions` and `infiniteOptions` that the children use. */
  queries: (queries: Queries) => { queryKey: readonly unknown[] }[];
  children: ReactNode;
}

/** Gives the first paint its data. A query that fails is left for the browser to try and to explain. */
export async function Prefetch({ queries, children }: PrefetchProps): Promise<ReactNode> {
  const client = new QueryClient();
  await Promise.all(
    queries(createTanstackQueryUtils(await serverApi())).map((options) =>
      "getNextPageParam" in options
        ? client.prefetchInfiniteQuery(options as FetchInfiniteQueryOptions)
        : client.prefetchQuery(options as FetchQueryOptions),
    ),
  );
  return <Hydrated state={dehydrate(client)}>{children}</Hydrated>;
}
