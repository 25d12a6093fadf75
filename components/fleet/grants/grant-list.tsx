"use client";

import { Ban, CalendarPlus, KeyRound } from "lucide-react";
import type { ReactElement } from "react";
import { Remark } from "@/components/ui/cells";
import { DataTable } from "@/components/lists/data-table";
import { IdFilter } from "@/components/lists/id-picker";
import { GranteeLink, VehicleLink } from "@/components/ui/links";
import { NoMatch } from "@/components/lists/no-match";
import { SelectionBar } from "@/components/lists/selection-bar";
import { useListParams } from "@/components/lists/use-list-params";
import { usePaged } from "@/components/lists/use-paged";
import { useSelection } from "@/components/lists/use-selection";
import { BulkRevokeDialog, ExtendDialog } from "@/components/fleet/dialogs";
import { useMay } from "@/components/shell/staff";
import { Button } from "@/components/ui/button";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { Toolbar } from "@/components/ui/page";
import { SearchInput } from "@/components/ui/search-input";
import { LevelBadge } from "@/components/ui/seat-badge";
import { Select } from "@/components/ui/select";
import { Empty } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { LEVELS } from "@/lib/access/levels";
import { paged, queries } from "@/lib/api/client";
import type { Grant } from "@/lib/api/contract/grants";
import { GrantEnd, SOON_DAYS } from "./grant-end";
import { GrantMenu, grantName } from "./grant-menu";
import { GRANT_PARAMS, grantListInput, type GrantScope } from "./grant-params";

const STATUSES = [
  { value: "active", label: "In force" },
  { value: "ending", label: `Ending in ${SOON_DAYS} days` },
  { value: "expired", label: "Expired" },
  { value: "ended", label: "Revoked or ended" },
  { value: "all", label: "Past and present" },
] as const;

const LEVEL_FILTERS = [
  { value: "", label: "Any level" } as const,
  ...LEVELS.map((level) => ({ value: level, label: level })),
];

const NO_FILTERS = { search: "", status: "active", level: "", vehicle: "", character: "", group: "" } as const;

function terms(grant: Grant): ReactElement {
  const { level, status, expiresAt, reason, givenBy } = grant;
  return (
    <div className="flex flex-wrap items-center gap-x-1.5 gap-y-1 text-muted">
      <LevelBadge level={level} />
      {status === "active" && expiresAt && "ends"}
      {(status !== "active" || expiresAt) && <GrantEnd grant={grant} />}
      <span className="w-full wrap-anywhere">{[reason, `by ${givenBy}`].filter(Boolean).join(" · ")}</span>
    </div>
  );
}

/** All grants, or with a `scope` those of one vehicle, character or group. */
export function GrantList({ scope }: { scope?: GrantScope }): ReactElement {
  const { params, settled, set, differsFrom } = useListParams(GRANT_PARAMS);
  const input = grantListInput(settled, scope);
  const query = usePaged(queries.grants.list.infiniteOptions(paged(input)));
  const selection = useSelection(input);
  const isAdmin = useMay("administer");
  const open = useOpenDialog();
  const isOfOneHolder = Boolean(scope?.characterId ?? scope?.groupId);
  const bulk = {
    grants: selection.forApi(Number),
    onDone: selection.clear,
  };

  return (
    <>
      <Toolbar>
        <SearchInput
          label="Search grants"
          placeholder="Plate, name or id"
          value={params.search}
          onChange={(search) => set({ search })}
          className="sm:w-52"
        />
        <Select
          aria-label="Status"
          options={STATUSES}
          value={params.status}
          onChange={(status) => set({ status })}
          className="max-sm:grow"
        />
        <Select
          aria-label="Level"
          options={LEVEL_FILTERS}
          value={params.level}
          onChange={(level) => set({ level })}
          className="max-sm:grow"
        />
        {!scope && (
          <div className="flex gap-2 max-sm:w-full">
            <IdFilter kind="vehicle" label="Vehicle" id={params.vehicle} onChange={(vehicle) => set({ vehicle })} />
            <IdFilter
              kind="character"
              label="Character"
              id={params.character}
              onChange={(character) => set({ character })}
            />
            <IdFilter kind="group" label="Group" id={params.group} onChange={(group) => set({ group })} />
          </div>
        )}
      </Toolbar>
      {isAdmin && (
        <SelectionBar selection={selection} noun="grant">
          <Button icon={CalendarPlus} onClick={() => open(ExtendDialog, bulk)}>
            Extend
          </Button>
          <Button icon={Ban} onClick={() => open(BulkRevokeDialog, bulk)}>
            Revoke
          </Button>
        </SelectionBar>
      )}
      <DataTable
        label="Grants"
        query={query}
        idOf={({ id }) => String(id)}
        order={{ ...params, onChange: set }}
        selection={isAdmin && { ...selection, nameOf: grantName }}
        actions={(grant) => <GrantMenu grant={grant} />}
        columns={[
          !scope?.vehicleId && {
            header: "Vehicle",
            cell: ({ vehicle }) => <VehicleLink vehicle={vehicle} />,
            under: isOfOneHolder && terms,
          },
          !isOfOneHolder && {
            header: "Holder",
            cell: ({ grantee }) => <GranteeLink grantee={grantee} />,
            under: terms,
          },
          { header: "Level", from: "small", cell: ({ level }) => <LevelBadge level={level} /> },
          { header: "Ends", from: "small", sort: "ends", cell: (grant) => <GrantEnd grant={grant} /> },
          { header: "Reason", from: "small", className: "min-w-36", cell: ({ reason }) => <Remark>{reason}</Remark> },
          {
            header: "Given",
            from: "small",
            sort: "given",
            className: "max-w-56 truncate text-muted",
            cell: ({ givenAt, givenBy }) => (
              <>
                <Time value={givenAt} format="date" /> by {givenBy}
              </>
            ),
          },
        ]}
        empty={
          differsFrom(NO_FILTERS) ? (
            <NoMatch noun="grant" onClear={() => set(NO_FILTERS)} />
          ) : (
            <Empty icon={KeyRound} title="No grant is in force">
              A grant lets a character or a group use a vehicle that they do not own. An admin adds one with Give
              access.
            </Empty>
          )
        }
      />
    </>
  );
}
