import { isServer, QueryClient } from "@tanstack/react-query";
import { statusOf } from "@/lib/api/errors";

function makeQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      queries: {
        // The event stream says when something has changed, so little needs asking twice.
        staleTime: 30_000,
        retry: (failures, error) => failures < 2 && (statusOf(error) ?? 500) >= 500,
        // The server is often on this machine, and so in reach of a browser that thinks itself offline.
        networkMode: "always",
      },
      mutations: { networkMode: "always" },
    },
  });
}

let browserClient: QueryClient | undefined;

/** One for the browser, and a new one for each page that the server renders. */
export function getQueryClient(): QueryClient {
  return isServer ? makeQueryClient() : (browserClient ??= makeQueryClient());
}
