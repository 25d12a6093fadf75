"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus, Server } from "lucide-react";
import Link from "next/link";
import type { ReactElement } from "react";
import { POLLED } from "@/components/occupancy/age";
import { HostName, HostStatus } from "@/components/occupancy/host-status";
import { Fetched } from "@/components/occupancy/hosts-fetched";
import { useMay } from "@/components/shell/staff";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { None } from "@/components/ui/cells";
import { cn } from "@/components/ui/cn";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { PageHeader } from "@/components/ui/page";
import { withQuery } from "@/components/ui/paths";
import { Empty, Loaded } from "@/components/ui/states";
import { ActionsTh, Table, Td, Th, Tr } from "@/components/ui/table";
import { queries } from "@/lib/api/client";
import type { Host } from "@/lib/api/contract/hosts";
import { RegisterDialog } from "../dialogs";
import { HostMenu } from "./host-menu";
import { HostTroubles } from "./host-troubles";

export function Hosts(): ReactElement {
  const query = useQuery(queries.hosts.list.queryOptions({ input: {}, ...POLLED }));
  const open = useOpenDialog();
  const isAdmin = useMay("administer");
  return (
    <>
      <PageHeader title="Game servers">
        {isAdmin && (
          <Button variant="primary" icon={Plus} onClick={() => open(RegisterDialog, {})}>
            Register a game server
          </Button>
        )}
      </PageHeader>
      <Loaded query={query}>
        {({ items }) =>
          items.length > 0 ? (
            <HostTable hosts={items} isAdmin={isAdmin} />
          ) : (
            <Empty icon={Server} title="No game server is registered">
              {isAdmin ? "Register one" : "An admin can register one"} to get the key with which it fetches the fleet
              and reports who sits where.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

function HostTable({ hosts, isAdmin }: { hosts: Host[]; isAdmin: boolean }): ReactElement {
  return (
    <Table label="Game servers" className="grow">
      <thead>
        <tr>
          <Th>Name</Th>
          <Th>Reports</Th>
          <Th className="max-sm:hidden">Latest change</Th>
          <Th className="max-lg:hidden">Findings</Th>
          <Th className="max-lg:hidden">Commands</Th>
          <Th className="max-lg:hidden">Key</Th>
          {isAdmin && <ActionsTh />}
        </tr>
      </thead>
      <tbody>
        {hosts.map((host) => (
          <HostRows key={host.id} host={host} isAdmin={isAdmin} />
        ))}
      </tbody>
    </Table>
  );
}

function HostRows({ host, isAdmin }: { host: Host; isAdmin: boolean }): ReactElement {
  const hasTroubles = host.lastRefusal !== null || host.lastNotes !== null;
  return (
    <>
      <Tr className={cn(hasTroubles && "*:border-b-0")}>
        <Td>
          <Link prefetch={false} href={withQuery("/desk", { host: host.id })} className="rounded hover:underline">
            <HostName host={host} className="max-w-44 font-medium sm:max-w-72" />
          </Link>
        </Td>
        <Td>
          <span className="flex flex-wrap gap-1">
            <HostStatus host={host} />
            {host.readOnly && <Badge className="lg:hidden">Read-only</Badge>}
            {host.keyHint === null && (
              <Badge tone="danger" className="lg:hidden">
                Revoked
              </Badge>
            )}
          </span>
        </Td>
        <Td className="max-sm:hidden">
          <Fetched fetched={host.fetched} />
        </Td>
        <Td className="tabular-nums max-lg:hidden">{host.supports ? host.openFindings : <None />}</Td>
        <Td className="max-w-56 truncate text-muted max-lg:hidden">
          {host.supports ? host.supports.join(", ") || "None" : <None />}
        </Td>
        <Td className="max-lg:hidden">
          {host.keyHint ? (
            <span className="flex items-center gap-2">
              <code className="text-xs text-muted">{host.keyHint}…</code>
              {host.readOnly && <Badge>Read-only</Badge>}
            </span>
          ) : (
            <Badge tone="danger">Revoked</Badge>
          )}
        </Td>
        {isAdmin && <Td className="pl-0 text-right last:pr-2.5">{!host.demo && <HostMenu host={host} />}</Td>}
      </Tr>
      {hasTroubles && (
        <tr className="group/row">
          <Td colSpan={isAdmin ? 7 : 6} className="pb-3">
            <HostTroubles host={host} />
          </Td>
        </tr>
      )}
    </>
  );
}
