"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { announce } from "@/components/changes/announce";
import { RemoveDemoDialog, SeasonDialog } from "@/components/fleet/dialogs";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { Properties, Property } from "@/components/ui/inspector";
import { Box, PageBody, PageHeader, Section } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { api, queries } from "@/lib/api/client";
import type { Outputs } from "@/lib/api/contract";
import { Backups } from "./backups";

export function Settings(): ReactElement {
  const health = useQuery(queries.system.health.queryOptions());
  const demo = useQuery(queries.demo.status.queryOptions());
  const season = useQuery(queries.seasons.current.queryOptions());
  return (
    <>
      <PageHeader title="Settings" />
      <PageBody className="max-w-3xl">
        <Box className="divide-y *:p-4">
          <Backups />
          <Loaded query={demo}>{({ present }) => <DemoData isPresent={present} />}</Loaded>
          <Loaded query={season}>{(current) => <Season {...current} />}</Loaded>
          <Section title="This server">
            <Loaded query={health}>
              {({ version, database }) => (
                <Properties>
                  <Property label="Version">{version}</Property>
                  <Property label="Database">
                    {database === "embedded" ? "Embedded, in the data folder" : "PostgreSQL server"}
                  </Property>
                </Properties>
              )}
            </Loaded>
          </Section>
        </Box>
      </PageBody>
    </>
  );
}

function Season({ season, startedAt, backup }: Outputs["seasons"]["current"]): ReactElement {
  const open = useOpenDialog();
  return (
    <Section
      title="A new season"
      description="Makes a backup, then clears characters, vehicles and grants, and frees their ids. Staff, game servers and models stay."
      actions={<Button onClick={() => open(SeasonDialog, {})}>Start a new season</Button>}
    >
      {startedAt && (
        <Properties>
          <Property label={`Season ${season}`}>
            Started <Time value={startedAt} format="full" className="whitespace-normal" />
          </Property>
          <Property label={`Season ${season - 1}`}>
            To go back to it, restore <code className="text-xs wrap-anywhere">{backup}</code>
          </Property>
        </Properties>
      )}
    </Section>
  );
}

function DemoData({ isPresent }: { isPresent: boolean }): ReactElement {
  const open = useOpenDialog();
  if (isPresent) {
    return (
      <Section
        title="Demo data"
        description="The demo’s characters, vehicles, groups and models go. What you have edited of it stays, and so does what you have tied to your own data."
        actions={<Button onClick={() => open(RemoveDemoDialog, {})}>Remove the demo data</Button>}
      />
    );
  }
  const action = "Add the demo fleet";
  const description =
    "Vehicles, characters and grants to try things on, beside your own. They can be removed again here.";
  const ask = (): void =>
    open(Confirm, { title: `${action}?`, description, action, onConfirm: async () => announce(await api.demo.add()) });
  return <Section title="Demo data" description={description} actions={<Button onClick={ask}>{action}</Button>} />;
}
