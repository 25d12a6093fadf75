"use client";

import { History, Undo2 } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { AdminButton } from "@/components/fleet/common/admin-button";
import { DataTable } from "@/components/lists/data-table";
import { usePaged } from "@/components/lists/use-paged";
import { EntryDialog, UndoDialog } from "@/components/fleet/dialogs";
import { Badge } from "@/components/ui/badge";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { Empty } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { withLocalTimes } from "@/components/ui/time-text";
import { useZone } from "@/components/ui/zone";
import { paged, queries } from "@/lib/api/client";
import type { AuditEntry, AuditFilter } from "@/lib/api/contract/audit";

const NOTHING_YET = (
  <Empty icon={History} title="Nothing has changed yet">
    Every change will appear here, with who made it and why.
  </Empty>
);

export function AuditList({ filter, empty = NOTHING_YET }: { filter: AuditFilter; empty?: ReactNode }): ReactElement {
  const query = usePaged(queries.audit.list.infiniteOptions(paged(filter)));
  return (
    <DataTable
      label="Changes"
      query={query}
      idOf={({ number }) => String(number)}
      columns={[
        { header: "No.", from: "medium", className: "w-0 text-right text-faint", cell: ({ number }) => number },
        { header: "When", from: "small", className: "w-0 text-muted", cell: ({ at }) => <Time value={at} /> },
        {
          header: "Who",
          from: "small",
          className: "w-0",
          cell: ({ actor }) => (
            <span title={actor} className="line-clamp-2 w-max max-w-36 whitespace-normal wrap-anywhere">
              {actor}
            </span>
          ),
        },
        {
          header: "Change",
          className: "@max-lg:pl-4",
          cell: (entry) => (
            <div className="py-1">
              <Summary entry={entry} />
            </div>
          ),
          under: ({ actor, at }) => (
            <span className="text-muted">
              {actor}, <Time value={at} />
            </span>
          ),
        },
      ]}
      actions={(entry) => <UndoButton entry={entry} />}
      empty={empty}
    />
  );
}

/** What a change did. Pressing it shows the values before and after. */
export function Summary({ entry }: { entry: AuditEntry }): ReactElement {
  const open = useOpenDialog();
  const zone = useZone();
  return (
    <button
      type="button"
      onClick={() => open(EntryDialog, { entry })}
      className="rounded text-left wrap-anywhere underline-offset-2 hover:underline"
    >
      {withLocalTimes(entry.summary, zone)}
      {entry.reason && <span className="text-muted"> “{entry.reason}”</span>}
    </button>
  );
}

function UndoButton({ entry }: { entry: AuditEntry }): ReactNode {
  const open = useOpenDialog();
  if (entry.undoneBy !== null) return <Badge>Undone</Badge>;
  return (
    entry.undoable && (
      <AdminButton
        variant="ghost"
        size="sm"
        icon={Undo2}
        aria-label={`Undo change ${entry.number}`}
        onClick={() => open(UndoDialog, { entry })}
        className="align-middle"
      >
        Undo
      </AdminButton>
    )
  );
}
