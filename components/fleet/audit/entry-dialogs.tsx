"use client";

import type { ReactElement } from "react";
import { PreviewDialog } from "@/components/changes/preview-dialog";
import { HostsFetched } from "@/components/occupancy/hosts-fetched";
import { None } from "@/components/ui/cells";
import { cn } from "@/components/ui/cn";
import { Dialog } from "@/components/ui/dialog";
import type { Closable } from "@/components/ui/dialog-host";
import { Properties, Property } from "@/components/ui/inspector";
import { Notice } from "@/components/ui/notice";
import { Box } from "@/components/ui/page";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { withLocalTimes } from "@/components/ui/time-text";
import { withoutRowLists } from "@/lib/api/audit-lists";
import { api } from "@/lib/api/client";
import type { AuditEntry } from "@/lib/api/contract/audit";
import { AffectedRows } from "./affected-rows";
import { differences } from "./differences";

type Props = Closable & { entry: AuditEntry };

function Value({ text }: { text: string | undefined }): ReactElement {
  if (text === undefined) return <None />;
  return <>{withLocalTimes(text)}</>;
}

export function EntryDialog({ entry, onClose }: Props): ReactElement {
  const { number, summary, actor, at, action, reason, undoes, undoneBy, earlierSeason } = entry;
  const hasRows = entry.truncated && !earlierSeason;
  const rows = hasRows
    ? differences(withoutRowLists(entry.before), withoutRowLists(entry.after))
    : differences(entry.before, entry.after);
  return (
    <Dialog title={`Change ${number}`} description={withLocalTimes(summary)} size="lg" onClose={onClose}>
      <Properties>
        <Property label="By">{actor}</Property>
        {entry.actorCharacterId && (
          <Property label="Character id">
            <code className="text-xs wrap-anywhere">{entry.actorCharacterId}</code>
          </Property>
        )}
        <Property label="When">
          <Time value={at} format="full" className="whitespace-normal" />
        </Property>
        <Property label="Action">
          <code className="text-xs">{action}</code>
        </Property>
        <Property label="Reason">{reason || <None>None given</None>}</Property>
        {undoes !== null && <Property label="Undoes">Change {undoes}</Property>}
        {undoneBy !== null && <Property label="Undone by">Change {undoneBy}</Property>}
      </Properties>
      {earlierSeason ? (
        <Notice>
          This is from an earlier season, so it cannot be undone.
          {entry.truncated && " Only its first rows are here. The rest are in that season’s backup."}
        </Notice>
      ) : (
        <HostsFetched change={number} />
      )}
      {rows.length > 0 && (
        <Box className="shrink-0">
          <Table label="Before and after">
            <thead>
              <tr>
                <Th>Field</Th>
                <Th className="w-2/5">Before</Th>
                <Th className="w-2/5">After</Th>
              </tr>
            </thead>
            <tbody>
              {rows.map(({ field, before, after }) => (
                <Tr
                  key={field}
                  className={cn("align-top whitespace-pre-line *:py-2.5", before === after && "text-muted")}
                >
                  <Td className="text-muted">{field}</Td>
                  <Td className="wrap-anywhere">
                    <Value text={before} />
                  </Td>
                  <Td className="wrap-anywhere">
                    <Value text={after} />
                  </Td>
                </Tr>
              ))}
            </tbody>
          </Table>
        </Box>
      )}
      {hasRows && <AffectedRows change={number} />}
    </Dialog>
  );
}

export function UndoDialog({ entry: { number, summary }, onClose }: Props): ReactElement {
  return (
    <PreviewDialog
      title={`Undo change ${number}?`}
      description={summary}
      action="Undo"
      input={{ change: number }}
      preview={api.audit.previewUndo}
      apply={api.audit.undo}
      onClose={onClose}
    />
  );
}
