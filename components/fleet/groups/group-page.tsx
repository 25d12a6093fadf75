"use client";

import { useQuery } from "@tanstack/react-query";
import { UserPlus } from "lucide-react";
import type { ReactElement } from "react";
import { AuditList } from "@/components/fleet/audit/audit-list";
import { CharacterList } from "@/components/fleet/characters/character-list";
import { RemovedNotice } from "@/components/fleet/common/removed-notice";
import { DetailPlaceholder } from "@/components/lists/detail-placeholder";
import { DetailTabs } from "@/components/fleet/common/detail-tabs";
import { JoinDialog } from "@/components/fleet/dialogs";
import { GiveButton } from "@/components/fleet/grants/give-button";
import { GrantList } from "@/components/fleet/grants/grant-list";
import { useMay } from "@/components/shell/staff";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { PageHeader } from "@/components/ui/page";
import { queries } from "@/lib/api/client";
import { GroupMenu } from "./group-menu";
import { GroupVehicles } from "./group-vehicles";

const PARENT = { href: "/groups", label: "Groups" };

export function GroupPage({ id }: { id: string }): ReactElement {
  const query = useQuery(queries.groups.get.queryOptions({ input: { id } }));
  const isAdmin = useMay("administer");
  const mayInspect = useMay("inspect");
  const open = useOpenDialog();
  const group = query.data;
  if (!group) return <DetailPlaceholder id={id} parent={PARENT} query={query} />;

  const { name, memberCount, vehiclesOwned, grantCount, removedAt } = group;
  return (
    <>
      <PageHeader title={name} parent={PARENT} meta={group.demo && <Badge>Demo</Badge>}>
        {isAdmin && !removedAt && (
          <>
            <GroupMenu group={group} prominent />
            <Button icon={UserPlus} onClick={() => open(JoinDialog, { group })}>
              Add members
            </Button>
            <GiveButton grantee={{ type: "group", id, name }} />
          </>
        )}
      </PageHeader>
      <RemovedNotice name={name} removedAt={removedAt} kind="group" id={id} />
      <DetailTabs
        label={name}
        tabs={[
          { value: "members", label: "Members", count: memberCount, content: <CharacterList group={group} /> },
          { value: "vehicles", label: "Vehicles", count: vehiclesOwned, content: <GroupVehicles groupId={id} /> },
          { value: "grants", label: "Grants", count: grantCount, content: <GrantList scope={{ groupId: id }} /> },
          mayInspect && { value: "history", label: "History", content: <AuditList filter={{ groupId: id }} /> },
        ]}
      />
    </>
  );
}
