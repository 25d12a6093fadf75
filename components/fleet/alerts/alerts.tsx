"use client";

import { useQuery } from "@tanstack/react-query";
import { BellRing, Plus } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { Box, PageBody, PageHeader, Section } from "@/components/ui/page";
import { Empty, Loaded } from "@/components/ui/states";
import { queries } from "@/lib/api/client";
import { CHECK_MS, DeliveryLog } from "./delivery-log";
import { AddWebhookDialog } from "./dialogs";
import { WebhookRow } from "./webhook-row";

export function Alerts(): ReactElement {
  const webhooks = useQuery(queries.webhooks.list.queryOptions({ refetchInterval: CHECK_MS }));
  const hasDemo = useQuery(queries.demo.status.queryOptions()).data?.present;
  const open = useOpenDialog();
  return (
    <>
      <PageHeader title="Alerts">
        <Button variant="primary" icon={Plus} onClick={() => open(AddWebhookDialog, {})}>
          Add a webhook
        </Button>
      </PageHeader>
      <Loaded query={webhooks}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon={BellRing} title="No alert is set">
              Add a Discord webhook, and staff hear of a stuck player, a silent game server or a failed backup with
              nobody signed in.
              {hasDemo && " To see it work on the demo, let it include simulated game servers."}
            </Empty>
          ) : (
            <PageBody className="max-w-4xl">
              <Section title="Webhooks">
                <Box>
                  <ul className="divide-y">
                    {items.map((webhook) => (
                      <WebhookRow key={webhook.id} webhook={webhook} />
                    ))}
                  </ul>
                </Box>
              </Section>
              <DeliveryLog />
            </PageBody>
          )
        }
      </Loaded>
    </>
  );
}
