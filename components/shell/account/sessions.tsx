"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { announceOutcome } from "@/components/changes/announce";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Box, Section } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { api, queries } from "@/lib/api/client";
import type { OwnSession } from "@/lib/api/contract/account";
import { AccountRow } from "./account-row";

export function Sessions(): ReactElement {
  const query = useQuery(queries.account.sessions.queryOptions());
  const hasOthers = query.data?.items.some(({ current }) => !current);
  return (
    <Section
      title="Sessions"
      description="Where you are signed in. Ending a session signs its open pages out at once."
      actions={
        hasOthers && <Button onClick={() => announceOutcome(api.account.endOtherSessions())}>End all others</Button>
      }
    >
      <Box>
        <Loaded query={query}>
          {({ items }) => (
            <ul className="divide-y">
              {items.map((session) => (
                <SessionRow key={session.id} {...session} />
              ))}
            </ul>
          )}
        </Loaded>
      </Box>
    </Section>
  );
}

function SessionRow({ id, current, browser, address, createdAt, lastUsedAt }: OwnSession): ReactElement {
  const title = browser ?? "Unknown browser";
  const detail = (
    <>
      Signed in <Time value={createdAt} />
      {address && ` from ${address}`}
      {!current && (
        <>
          , last used <Time value={lastUsedAt} format="relative" />
        </>
      )}
    </>
  );
  return (
    <AccountRow title={title} badge={current && <Badge tone="accent">This session</Badge>} detail={detail}>
      {!current && (
        <Button
          size="sm"
          aria-label={`End the session in ${title}`}
          onClick={() => announceOutcome(api.account.endSession({ id }))}
        >
          End
        </Button>
      )}
    </AccountRow>
  );
}
