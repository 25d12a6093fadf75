"use client";

import { useQuery } from "@tanstack/react-query";
import { CalendarRange } from "lucide-react";
import type { ReactElement } from "react";
import { DownloadLink } from "@/components/fleet/common/download-link";
import { IdFilter } from "@/components/lists/id-picker";
import { DateTimeInput } from "@/components/fleet/common/date-time-input";
import { NoMatch } from "@/components/lists/no-match";
import { useListParams } from "@/components/lists/use-list-params";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { PageHeader, Toolbar } from "@/components/ui/page";
import { withQuery } from "@/components/ui/paths";
import { Popover } from "@/components/ui/popover";
import { SearchInput } from "@/components/ui/search-input";
import { Select } from "@/components/ui/select";
import { formatTime } from "@/components/ui/time-text";
import { useZone } from "@/components/ui/zone";
import type { AuditAction, AuditSubject } from "@/lib/api/audit-actions";
import { queries } from "@/lib/api/client";
import { AuditList } from "./audit-list";
import { AUDIT_PARAMS, auditFilter } from "./audit-params";

const ACTIONS: { value: AuditSubject | AuditAction | ""; label: string }[] = [
  { value: "", label: "Any change" },
  { value: "grant", label: "Grants" },
  { value: "vehicle", label: "Vehicles" },
  { value: "vehicle.transfer", label: "Transfers" },
  { value: "character", label: "Characters" },
  { value: "group", label: "Groups" },
  { value: "model", label: "Models" },
  { value: "sheet", label: "Imports" },
  { value: "staff", label: "Staff" },
  { value: "token", label: "API tokens" },
  { value: "host", label: "Game servers" },
  { value: "rescue", label: "Rescues" },
  { value: "rule", label: "Rescue rules" },
  { value: "call", label: "Closed calls" },
  { value: "webhook", label: "Webhooks" },
  { value: "note", label: "Staff notes" },
  { value: "scenario", label: "Scenarios" },
  { value: "season", label: "New seasons" },
  { value: "audit.undo", label: "Undos" },
];

const NO_FILTERS = { search: "", action: "", actor: "", vehicle: "", character: "", from: null, to: null };

export function Audit(): ReactElement {
  const { params, settled, set, differsFrom } = useListParams(AUDIT_PARAMS);
  const filter = auditFilter(settled);
  const staff = useQuery(queries.staff.list.queryOptions({ input: {} })).data?.items ?? [];
  const actors = [{ value: "", label: "By anyone" }, ...staff.map(({ id, name }) => ({ value: id, label: name }))];

  return (
    <>
      <PageHeader title="Audit log">
        <DownloadLink route={withQuery("/audit.csv", filter)}>Export</DownloadLink>
      </PageHeader>
      <Toolbar>
        <SearchInput
          label="Search changes"
          value={params.search}
          onChange={(search) => set({ search })}
          className="sm:w-52"
        />
        <Select<string>
          aria-label="Kind of change"
          options={ACTIONS}
          value={params.action}
          onChange={(action) => set({ action })}
          className="max-sm:grow"
        />
        <Select
          aria-label="Made by"
          options={actors}
          value={params.actor}
          onChange={(actor) => set({ actor })}
          className="max-w-44 max-sm:grow"
        />
        <Period from={params.from} to={params.to} onChange={set} />
        <div className="flex gap-2 max-sm:w-full">
          <IdFilter kind="vehicle" label="Vehicle" id={params.vehicle} onChange={(vehicle) => set({ vehicle })} />
          <IdFilter
            kind="character"
            label="Character"
            id={params.character}
            onChange={(character) => set({ character })}
          />
        </div>
      </Toolbar>
      <AuditList
        filter={filter}
        empty={differsFrom(NO_FILTERS) ? <NoMatch noun="change" onClear={() => set(NO_FILTERS)} /> : undefined}
      />
    </>
  );
}

interface Span {
  from: Date | null;
  to: Date | null;
}

function Period({ from, to, onChange }: Span & { onChange: (span: Partial<Span>) => void }): ReactElement {
  const zone = useZone();
  const ends = [
    from && `From ${formatTime(from, "date", zone)}`,
    to && `${from ? "to" : "To"} ${formatTime(to, "date", zone)}`,
  ];
  const trigger = (
    <Button icon={CalendarRange} className="bg-surface font-normal [&_svg]:size-3.5 [&_svg]:text-faint">
      {ends.filter(Boolean).join(" ") || "Any time"}
    </Button>
  );
  return (
    <Popover label="Period" trigger={trigger} className="flex flex-col gap-3">
      <Field label="From">
        <DateTimeInput
          defaultTime="00:00"
          value={from?.toISOString()}
          onChange={(at) => onChange({ from: at ? new Date(at) : null })}
        />
      </Field>
      <Field label="To" hint={`In ${zone}, to the end of that minute.`}>
        <DateTimeInput value={to?.toISOString()} onChange={(at) => onChange({ to: at ? new Date(at) : null })} />
      </Field>
      <Button onClick={() => onChange({ from: null, to: null })}>Any time</Button>
    </Popover>
  );
}
