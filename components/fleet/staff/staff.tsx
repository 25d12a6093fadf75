"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ShieldCheck, UserPlus } from "lucide-react";
import type { ReactElement } from "react";
import { announceOutcome } from "@/components/changes/announce";
import { AdminButton } from "@/components/fleet/common/admin-button";
import { NoMatch } from "@/components/lists/no-match";
import { useListParams } from "@/components/lists/use-list-params";
import { RoleBadges } from "@/components/shell/roles-field";
import { useMay, useStaff } from "@/components/shell/staff";
import { Avatar } from "@/components/ui/avatar";
import { Badge, type Tone } from "@/components/ui/badge";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { PageHeader, Toolbar } from "@/components/ui/page";
import { SearchInput } from "@/components/ui/search-input";
import { Select } from "@/components/ui/select";
import { Loaded } from "@/components/ui/states";
import { ActionsTh, Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { api, queries } from "@/lib/api/client";
import type { StaffMember } from "@/lib/api/contract/staff";
import { PROVIDER_NAMES } from "@/lib/api/providers";
import { InviteDialog } from "./staff-dialogs";
import { StaffMenu } from "./staff-menu";
import { STAFF_PARAMS, staffListInput } from "./staff-params";
import { TwoStepPolicyButton } from "./two-step-policy";

const FILTERS = [
  { value: "", label: "All staff" },
  { value: "removed", label: "Removed" },
] as const;

const STATUSES: Record<StaffMember["status"], { label: string; tone: Tone }> = {
  active: { label: "Active", tone: "success" },
  invited: { label: "Invited", tone: "warning" },
  disabled: { label: "Disabled", tone: "danger" },
  removed: { label: "Removed", tone: "neutral" },
};

export function Staff(): ReactElement {
  const { params, settled, set } = useListParams(STAFF_PARAMS);
  const query = useQuery(
    queries.staff.list.queryOptions({ input: staffListInput(settled), placeholderData: keepPreviousData }),
  );
  const open = useOpenDialog();
  return (
    <>
      <PageHeader title="Staff">
        {query.data && <TwoStepPolicyButton isRequired={query.data.twoStepRequired} />}
        <AdminButton variant="primary" icon={UserPlus} onClick={() => open(InviteDialog, {})}>
          Invite
        </AdminButton>
      </PageHeader>
      <Toolbar className="flex-nowrap">
        <SearchInput
          label="Search staff"
          placeholder="Name or email"
          value={params.search}
          onChange={(search) => set({ search })}
        />
        <Select
          aria-label="Status"
          options={FILTERS}
          value={params.status}
          onChange={(status) => set({ status })}
          className="shrink-0"
        />
      </Toolbar>
      <Loaded query={query}>
        {({ items }) =>
          items.length > 0 ? (
            <StaffTable staff={items} />
          ) : (
            <NoMatch noun="member of staff" onClear={() => set({ search: "", status: "" })} />
          )
        }
      </Loaded>
    </>
  );
}

function StaffTable({ staff }: { staff: StaffMember[] }): ReactElement {
  const me = useStaff();
  const isAdmin = useMay("administer");
  return (
    <Table label="Staff" className="grow">
      <thead>
        <tr>
          <Th>Name</Th>
          <Th className="max-lg:hidden">Email</Th>
          <Th>Roles</Th>
          <Th>Status</Th>
          <Th className="max-md:hidden">Sign-in</Th>
          <Th className="max-lg:hidden">Added</Th>
          {isAdmin && <ActionsTh />}
        </tr>
      </thead>
      <tbody>
        {staff.map((member) => (
          <Tr key={member.id}>
            <Td>
              <span className="flex items-center gap-1.5">
                <Avatar name={member.name} className="max-sm:hidden" />
                <span className="max-w-28 truncate font-medium sm:max-w-56">{member.name}</span>
                {member.id === me.id && <span className="text-faint max-sm:hidden">You</span>}
              </span>
            </Td>
            <Td className="max-w-64 truncate text-muted max-lg:hidden">{member.email}</Td>
            <Td>
              <RoleBadges roles={member.roles} />
            </Td>
            <Td>
              <Badge tone={STATUSES[member.status].tone}>{STATUSES[member.status].label}</Badge>
            </Td>
            <Td className="max-md:hidden">
              <span className="flex gap-1">
                {member.hasPassword && <Badge>Password</Badge>}
                {member.providers.map((provider) => (
                  <Badge key={provider}>{PROVIDER_NAMES[provider]}</Badge>
                ))}
                {member.twoStep && (
                  <Badge tone="success" icon={ShieldCheck}>
                    Two-step
                  </Badge>
                )}
              </span>
            </Td>
            <Td className="text-muted max-lg:hidden">
              <Time value={member.createdAt} format="date" />
            </Td>
            {isAdmin && (
              <Td className="pl-0 text-right last:pr-2.5">
                {member.status === "removed" ? (
                  <AdminButton
                    size="sm"
                    aria-label={`Restore ${member.name}`}
                    onClick={() => announceOutcome(api.staff.restore({ id: member.id }))}
                  >
                    Restore
                  </AdminButton>
                ) : (
                  <StaffMenu member={member} />
                )}
              </Td>
            )}
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}
