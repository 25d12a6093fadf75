"use client";

import { useQuery } from "@tanstack/react-query";
import { MessageCircleQuestion, Plus, X } from "lucide-react";
import type { ReactElement } from "react";
import { CharacterOccupancy } from "@/components/occupancy/live-occupancy";
import { SupportHistory } from "@/components/occupancy/support-history";
import { HoldingList } from "@/components/fleet/access/access-lists";
import { explainPath } from "@/components/fleet/access/explain-params";
import { AdminButton } from "@/components/fleet/common/admin-button";
import { None } from "@/components/ui/cells";
import { RemovedNotice } from "@/components/fleet/common/removed-notice";
import { DetailPlaceholder } from "@/components/lists/detail-placeholder";
import { DetailTabs } from "@/components/fleet/common/detail-tabs";
import { GroupLink } from "@/components/ui/links";
import { JoinDialog, LeaveDialog } from "@/components/fleet/dialogs";
import { GiveButton } from "@/components/fleet/grants/give-button";
import { AuditList, GrantList } from "@/components/fleet/common/later-tabs";
import { SuspendedNotice } from "@/components/fleet/vehicles/impound-notices";
import { useMay } from "@/components/shell/staff";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { useOpenDialog } from "@/components/ui/dialog-host";
import { Inspector, InspectorSection, Properties, Property, Split } from "@/components/ui/inspector";
import { PageHeader } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import { queries } from "@/lib/api/client";
import type { Character } from "@/lib/api/contract/characters";
import { CharacterMenu } from "./character-menu";

const PARENT = { href: "/characters", label: "Characters" };

export function CharacterPage({ id }: { id: string }): ReactElement {
  const query = useQuery(queries.characters.get.queryOptions({ input: { id } }));
  const isAdmin = useMay("administer");
  const mayInspect = useMay("inspect");
  const character = query.data;
  if (!character) return <DetailPlaceholder id={id} parent={PARENT} query={query} />;

  const { name, steamId, createdAt, removedAt } = character;
  return (
    <>
      <PageHeader title={name} parent={PARENT} meta={character.demo && <Badge>Demo</Badge>}>
        {isAdmin && !removedAt && <CharacterMenu character={character} prominent />}
        <ButtonLink href={explainPath({ character: id })} icon={MessageCircleQuestion}>
          Explain access
        </ButtonLink>
        {!removedAt && <GiveButton grantee={{ type: "character", id, name }} />}
      </PageHeader>
      <RemovedNotice name={name} removedAt={removedAt} kind="character" id={id} />
      <SuspendedNotice characterId={id} />
      <Split>
        <DetailTabs
          className="max-lg:max-h-[70dvh] max-lg:shrink-0"
          label={name}
          tabs={[
            { value: "access", label: "Vehicles", content: <HoldingList characterId={id} /> },
            { value: "grants", label: "Grants", content: <GrantList scope={{ characterId: id }} /> },
            mayInspect && { value: "history", label: "History", content: <AuditList filter={{ characterId: id }} /> },
            mayInspect && {
              value: "support",
              label: "Support",
              content: <SupportHistory characterId={id} className="max-w-2xl p-4" />,
            },
          ]}
        />
        <Inspector label="About this character">
          <InspectorSection title="Details">
            <Properties>
              <Property label="Game id">
                <code className="text-xs select-all">{id}</code>
              </Property>
              <Property label="Steam ID">
                {steamId ? <code className="text-xs select-all">{steamId}</code> : <None />}
              </Property>
              <Property label="Added">
                <Time value={createdAt} />
              </Property>
            </Properties>
          </InspectorSection>
          <Memberships character={character} />
          {mayInspect && (
            <InspectorSection title="In the game now">
              <CharacterOccupancy characterId={id} />
            </InspectorSection>
          )}
        </Inspector>
      </Split>
    </>
  );
}

function Memberships({ character: { id, name, groups, removedAt } }: { character: Character }): ReactElement {
  const open = useOpenDialog();
  const member = { characterIds: [id], who: name };
  const add = !removedAt && (
    <AdminButton variant="ghost" size="sm" icon={Plus} onClick={() => open(JoinDialog, member)}>
      Add to a group
    </AdminButton>
  );
  return (
    <InspectorSection title="Groups" actions={add}>
      {groups.length === 0 && <p className="text-muted">In no group.</p>}
      <ul className="empty:hidden">
        {groups.map((group) => (
          <li key={group.id} className="-mr-1.5 flex h-7 items-center justify-between">
            <GroupLink group={group} />
            <AdminButton
              variant="ghost"
              size="sm"
              icon={X}
              aria-label={`Remove from ${group.name}`}
              onClick={() => open(LeaveDialog, { group, ...member })}
            />
          </li>
        ))}
      </ul>
    </InspectorSection>
  );
}
