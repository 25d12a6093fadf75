import { ORPCError } from "@orpc/client";
import { keepPreviousData, useQuery, useQueryClient } from "@tanstack/react-query";
import { useId, useState } from "react";
import type { PreviewPage } from "@/lib/api/contract/previews";

/** The second press of a double click must not agree to the preview that the first one brought. */
const TIME_TO_NOTICE_MS = 800;

export interface Previewed<Data> {
  data: Data | undefined;
  error: Error | null;
  /** `data` is of the present input, and so may be agreed to. */
  isCurrent: boolean;
  refetch: () => unknown;
  load: (page: PreviewPage) => Promise<Data>;
  /** Makes the write with the fingerprint of what is shown. A refusal puts the fresh preview in its place. */
  confirm: <Result>(send: (fingerprint: string) => Promise<Result>) => Promise<Result>;
}

/** Loads a preview whenever `input` is another, and none while it is undefined. */
export function usePreview<Data extends { fingerprint: string }>(
  input: unknown,
  load: (page: PreviewPage) => Promise<Data>,
): Previewed<Data> {
  const client = useQueryClient();
  const [isJustReplaced, setJustReplaced] = useState(false);
  const queryKey = ["preview", useId(), input];
  const query = useQuery<{ fingerprint: string }>({
    queryKey,
    queryFn: () => load({}),
    enabled: input !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
    // An effect that changed under the pointer would be agreed to unread. The server refuses a stale one instead.
    staleTime: "static",
  });
  const { error, refetch } = query;
  const data = input === undefined || error ? undefined : (query.data as Data | undefined);

  return {
    data,
    error,
    isCurrent: data !== undefined && !query.isFetching && !isJustReplaced,
    refetch,
    load,
    confirm: (send) =>
      send(data!.fingerprint).catch((refusal: unknown) => {
        const fresh = refusal instanceof ORPCError && (refusal.data as { preview?: Data } | undefined)?.preview;
        if (fresh) {
          client.setQueryData(queryKey, fresh);
          setJustReplaced(true);
          setTimeout(() => setJustReplaced(false), TIME_TO_NOTICE_MS);
        }
        throw refusal;
      }),
  };
}
