"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Check, Clock, X } from "lucide-react";
import Link from "next/link";
import type { ReactElement } from "react";
import { MoreRows } from "@/components/lists/more-rows";
import { Badge } from "@/components/ui/badge";
import { count } from "@/components/ui/count";
import { Box, Section } from "@/components/ui/page";
import { Empty, Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { DELIVERIES_KEPT_FOR_DAYS } from "@/lib/api/alert-events";
import { paged, queries } from "@/lib/api/client";
import type { Delivery } from "@/lib/api/contract/webhooks";

/** A delivery is no change, so nothing announces it. */
export const CHECK_MS = 3000;

const STATUSES = {
  delivered: { tone: "success", icon: Check, children: "Delivered" },
  pending: { tone: "warning", icon: Clock, children: "Waiting" },
  failed: { tone: "danger", icon: X, children: "Failed" },
} as const;

export function DeliveryLog(): ReactElement {
  const query = useInfiniteQuery({
    ...queries.webhooks.deliveries.infiniteOptions(paged({})),
    refetchInterval: CHECK_MS,
  });
  return (
    <Section title="Deliveries" description={`The messages of the last ${DELIVERIES_KEPT_FOR_DAYS} days.`}>
      <Box>
        <Loaded query={query}>
          {({ pages }) =>
            pages[0]!.items.length === 0 ? (
              <Empty title="Nothing has been sent yet">Send a test to see that a webhook works.</Empty>
            ) : (
              <ol className="divide-y">
                {pages.flatMap(({ items }) => items.map((item) => <DeliveryRow key={item.id} delivery={item} />))}
              </ol>
            )
          }
        </Loaded>
      </Box>
      {query.hasNextPage && (
        <div className="flex justify-center">
          <MoreRows query={query} />
        </div>
      )}
    </Section>
  );
}

function DeliveryRow({ delivery }: { delivery: Delivery }): ReactElement {
  const { webhook, status, detail, attempts, createdAt, nextAttemptAt, alerts, alertCount } = delivery;
  return (
    <li className="flex flex-col gap-1.5 px-4 py-3">
      <div className="flex items-center gap-2 text-muted">
        <Badge {...STATUSES[status]} />
        <span className="min-w-0 grow truncate">to {webhook.name}</span>
        <Time value={createdAt} className="text-xs" />
      </div>
      {alerts.map(({ title, text, path, simulated }, index) => (
        <p key={index} className="wrap-anywhere">
          <Link href={path} prefetch={false} className="rounded font-medium hover:underline">
            {simulated && "Simulated: "}
            {title}
          </Link>
          <span className="block text-muted">{text}</span>
        </p>
      ))}
      {alertCount > alerts.length && <p className="text-muted">And {alertCount - alerts.length} more.</p>}
      {detail && (status !== "delivered" || attempts > 1) && (
        <p className="text-xs text-muted">
          {count(attempts, "attempt", "attempts")}. {detail}{" "}
          {nextAttemptAt && (
            <>
              Next attempt: <Time value={nextAttemptAt} />.
            </>
          )}
        </p>
      )}
    </li>
  );
}
