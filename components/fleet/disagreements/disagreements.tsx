"use client";

import { Scale } from "lucide-react";
import dynamic from "next/dynamic";
import { useQueryStates } from "nuqs";
import { useState, type ReactElement } from "react";
import { announceOutcome } from "@/components/changes/announce";
import { DataTable, type Column } from "@/components/lists/data-table";
import { usePaged } from "@/components/lists/use-paged";
import { useMay } from "@/components/shell/staff";
import { Button } from "@/components/ui/button";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { GranteeLink, plateOf, VehicleLink } from "@/components/ui/links";
import { PageHeader, Toolbar } from "@/components/ui/page";
import { Select } from "@/components/ui/select";
import { Empty } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { api, paged, queries } from "@/lib/api/client";
import type { Receipt } from "@/lib/api/contract/base";
import type { Disagreement } from "@/lib/api/contract/disagreements";
import { DISAGREEMENT_PARAMS } from "./disagreement-params";

const AcceptDialog = dynamic(async () => (await import("./accept-dialog")).AcceptDialog);

/** A disagreement is no change, so nothing announces it. */
const CHECK_MS = 5000;

const STATUSES = [
  { value: "open", label: "Open" },
  { value: "kept", label: "Motorpool’s side kept" },
] as const;

const ABOUT = { owner: "Owner", plate: "Plate", removed: "Removal" };

const hostsOf = ({ hosts }: Disagreement): string => hosts.map(({ name }) => name).join(", ");

const COLUMNS: Column<Disagreement>[] = [
  {
    header: "Vehicle",
    cell: ({ vehicle }) => <VehicleLink vehicle={vehicle} />,
    under: (row) => (
      <dl className="grid grid-cols-[auto_1fr] items-center gap-x-2 gap-y-1">
        <dt className="text-muted">Game</dt>
        <dd>
          <Side row={row} of="game" />
        </dd>
        <dt className="text-muted">Motorpool</dt>
        <dd>
          <Side row={row} of="motorpool" />
        </dd>
      </dl>
    ),
  },
  { header: "About", from: "medium", className: "text-muted", cell: ({ kind }) => ABOUT[kind] },
  { header: "The game has", from: "small", cell: (row) => <Side row={row} of="game" /> },
  { header: "Motorpool has", from: "small", cell: (row) => <Side row={row} of="motorpool" /> },
  { header: "Game server", from: "medium", className: "max-w-44 truncate text-muted", cell: hostsOf },
  {
    header: "Since",
    from: "large",
    className: "text-muted",
    cell: ({ since }) => <Time value={since} format="relative" />,
  },
];

export function Disagreements(): ReactElement {
  const [{ status }, set] = useQueryStates(DISAGREEMENT_PARAMS);
  const kept = status === "kept";
  const query = usePaged({
    ...queries.disagreements.list.infiniteOptions(paged({ kept })),
    refetchInterval: CHECK_MS,
    // The other list's rows would be shown with this one's actions.
    placeholderData: undefined,
  });
  const isAdmin = useMay("administer");
  return (
    <>
      <PageHeader title="Disagreements" />
      <Toolbar>
        <Select aria-label="Status" options={STATUSES} value={status} onChange={(status) => void set({ status })} />
        <p className="text-muted">Motorpool’s side holds until an admin takes the game’s.</p>
      </Toolbar>
      <DataTable
        label="Disagreements"
        query={query}
        columns={COLUMNS}
        idOf={({ id }) => String(id)}
        actions={isAdmin && ((row) => <TakeSides row={row} kept={kept} />)}
        empty={
          kept ? (
            <Empty icon={Scale} title="None was kept">
              Where an admin keeps Motorpool’s side, the game’s claim stays here until the two agree.
            </Empty>
          ) : (
            <Empty icon={Scale} title="No disagreement is open">
              One appears here when a game server has another owner or plate for a vehicle, or still has a removed one.
            </Empty>
          )
        }
      />
    </>
  );
}

function Side({ row, of }: { row: Disagreement; of: "game" | "motorpool" }): ReactElement {
  const { owner, plate } = row[of];
  if (row.kind === "removed") return <span>{of === "game" ? "In play" : "Removed"}</span>;
  if (owner) return <GranteeLink grantee={owner} />;
  return plate ? (
    <span className="font-mono text-xs font-medium">{plate}</span>
  ) : (
    <span className="text-muted">No {row.kind}</span>
  );
}

function TakeSides({ row, kept }: { row: Disagreement; kept: boolean }): ReactElement {
  const open = useOpenDialog();
  const [isBusy, setBusy] = useState(false);
  const { id } = row;

  function press(act: () => Promise<Receipt | undefined>): void {
    setBusy(true);
    announceOutcome(act().finally(() => setBusy(false)));
  }

  /** One press is enough, unless someone would lose access or something would be left out. */
  async function accept(): Promise<Receipt | undefined> {
    const { losses, notes, fingerprint } = await api.disagreements.previewAccept({ id });
    if (losses.total === 0 && notes.length === 0) return api.disagreements.accept({ id, fingerprint });
    open(AcceptDialog, { disagreement: row });
  }

  return (
    <span
      role="group"
      aria-label={`${ABOUT[row.kind]} of ${plateOf(row.vehicle)}`}
      className="inline-flex gap-1.5 @max-3xl:flex-col @max-3xl:py-1.5"
    >
      <Button size="sm" disabled={isBusy} onClick={() => press(accept)}>
        Take the game’s
      </Button>
      {!kept && (
        <Button size="sm" disabled={isBusy} onClick={() => press(() => api.disagreements.keep({ id }))}>
          Keep Motorpool’s
        </Button>
      )}
    </span>
  );
}
