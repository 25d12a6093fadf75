"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactElement } from "react";
import { Summary } from "@/components/fleet/audit/audit-list";
import { Avatar } from "@/components/ui/avatar";
import { Section } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { queries } from "@/lib/api/client";
import { RECENT_CHANGES } from "./overview-inputs";

export function RecentChanges(): ReactElement {
  const changes = useQuery(queries.audit.list.queryOptions({ input: RECENT_CHANGES }));
  const all = (
    <Link href="/audit" prefetch={false} className="link">
      See all
    </Link>
  );
  return (
    <Section title="Recent changes" actions={all}>
      <Loaded query={changes}>
        {({ items }) => (
          <ol className="flex flex-col gap-3.5 border-t pt-3.5">
            {items.map((entry) => (
              <li key={entry.number} className="flex gap-2.5">
                <Avatar name={entry.actor} />
                <div className="min-w-0">
                  <Summary entry={entry} />
                  <p className="text-xs wrap-anywhere text-muted">
                    {entry.actor}, <Time value={entry.at} format="relative" />
                  </p>
                </div>
              </li>
            ))}
          </ol>
        )}
      </Loaded>
    </Section>
  );
}
