"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { DownloadLink } from "@/components/fleet/common/download-link";
import { Button } from "@/components/ui/button";
import { errorText } from "@/components/ui/error-text";
import { Properties, Property } from "@/components/ui/inspector";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { TerminalCommand } from "@/components/ui/terminal-command";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/ui/use-action";
import { api, queries } from "@/lib/api/client";
import type { BackupJobStatus } from "@/lib/api/contract/backups";

/** A backup is no numbered change, so no event tells of it. */
const ASK_EVERY_MS = 30_000;

export function Backups(): ReactElement {
  const status = useQuery(queries.backups.status.queryOptions({ refetchInterval: ASK_EVERY_MS }));
  return (
    <Section
      title="Backup"
      description="Everything in one file, models and staff included, so keep it somewhere safe."
      actions={<DownloadLink route="/backup">Download a backup</DownloadLink>}
    >
      <Loaded query={status}>
        {({ daily, copy }) => (
          <>
            <Failure title="The daily backup failed" job={daily} />
            <Failure title="The copy to the second folder failed" job={copy} />
            <Properties>
              <Property label="Daily backup">
                {daily ? <LastSuccess job={daily} /> : "Switched off by MOTORPOOL_DAILY_BACKUP"}
              </Property>
              <Property label="Second copy">
                {copy ? <LastSuccess job={copy} /> : "None. Set MOTORPOOL_BACKUP_COPIES to a folder on another disk."}
              </Property>
            </Properties>
          </>
        )}
      </Loaded>
      <p className="-mb-1.5 text-muted">To put one back, run this on the server, with the backup’s path for FILE:</p>
      <TerminalCommand words="restore FILE" />
    </Section>
  );
}

function LastSuccess({ job: { folder, lastSuccess } }: { job: BackupJobStatus }): ReactElement {
  return (
    <>
      {lastSuccess ? <Time value={lastSuccess.at} /> : "None yet"}
      <code className="block text-xs wrap-anywhere text-muted">{lastSuccess?.file ?? folder}</code>
    </>
  );
}

function Failure({ title, job }: { title: string; job: BackupJobStatus | null }): ReactElement | null {
  const retry = useAction(() => api.backups.retry());
  if (!job?.failing || !job.lastFailure) return null;
  return (
    <Notice
      tone="danger"
      title={title}
      action={
        <Button busy={retry.isPending} onClick={() => retry.mutate()}>
          Try again
        </Button>
      }
    >
      <p>{retry.error ? errorText(retry.error) : job.lastFailure.cause}</p>
      <p className="text-muted">
        Last tried <Time value={job.lastFailure.at} />. It is tried again each hour, and older backups are kept.
      </p>
    </Notice>
  );
}
