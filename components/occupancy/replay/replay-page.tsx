"use client";

import { useQuery } from "@tanstack/react-query";
import { VideoOff } from "lucide-react";
import type { ReactElement } from "react";
import { errorText } from "@/components/ui/error-text";
import { PageHeader } from "@/components/ui/page";
import { Empty, Loaded } from "@/components/ui/states";
import { queries } from "@/lib/api/client";
import { statusOf } from "@/lib/api/errors";
import { ReplayActions } from "./actions";
import { ReplayPlayer } from "./player";
import { titleOf } from "./wording";

/** A recording at an address of its own, for support and for designers. */
export function ReplayPage({ id }: { id: string }): ReactElement {
  const query = useQuery(queries.replays.get.queryOptions({ input: { id } }));
  const { data, error } = query;
  const isRefused = !data && error && [403, 404].includes(statusOf(error) ?? 0);
  return (
    <>
      <PageHeader title={data ? titleOf(data) : "Replay"}>{data && <ReplayActions replay={data} />}</PageHeader>
      {isRefused ? (
        <Empty icon={VideoOff} title="There is nothing to play">
          {errorText(error)}
        </Empty>
      ) : (
        <Loaded query={query}>{(replay) => <ReplayPlayer replay={replay} className="max-md:overflow-y-auto" />}</Loaded>
      )}
    </>
  );
}
