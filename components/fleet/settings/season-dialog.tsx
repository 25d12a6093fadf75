"use client";

import type { ReactElement } from "react";
import { ReasonDialog } from "@/components/changes/reason-dialog";
import { usePreview } from "@/components/changes/use-preview";
import type { Closable } from "@/components/ui/dialog-host";
import { errorText } from "@/components/ui/error-text";
import { Notice } from "@/components/ui/notice";
import { Loading } from "@/components/ui/states";
import { api } from "@/lib/api/client";
import type { SeasonPreview } from "@/lib/api/contract/seasons";

export function SeasonDialog({ onClose }: Closable): ReactElement {
  const { data, error, isCurrent, confirm } = usePreview({}, () => api.seasons.preview());
  return (
    <ReasonDialog
      title={data ? `Start season ${data.season}?` : "Start a new season?"}
      action="Back up and clear"
      size="md"
      danger
      disabled={!isCurrent || data!.unchanged !== null}
      onSubmit={(reason) => confirm((fingerprint) => api.seasons.start({ fingerprint, reason }))}
      onClose={onClose}
    >
      {error ? (
        <Notice tone="danger">{errorText(error)}</Notice>
      ) : data ? (
        <SeasonEffect {...data} />
      ) : (
        <Loading label="Working out the effect" />
      )}
    </ReasonDialog>
  );
}

function SeasonEffect({ clears, notes, backupFolder, unchanged }: SeasonPreview): ReactElement {
  if (unchanged) return <p role="status">{unchanged}</p>;
  return (
    <div className="flex shrink-0 flex-col gap-3">
      <p role="status" className="font-medium">
        Everyone loses all access. These are cleared:
      </p>
      <dl className="grid grid-cols-2 gap-2 sm:grid-cols-4">
        {Object.entries(clears).map(([name, total]) => (
          <div key={name} className="rounded-md border px-3 py-2">
            <dt className="text-xs text-muted capitalize">{name}</dt>
            <dd className="text-lg font-semibold tabular-nums">{total.toLocaleString("en")}</dd>
          </div>
        ))}
      </dl>
      <ul aria-label="Notes" className="flex list-disc flex-col gap-1 pl-4 text-muted">
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
      <Notice tone="warning">
        A backup is written first, to <code className="text-xs wrap-anywhere">{backupFolder}</code> on Motorpool’s
        machine. If that fails, nothing is cleared. Restoring it is the only way back.
      </Notice>
    </div>
  );
}
