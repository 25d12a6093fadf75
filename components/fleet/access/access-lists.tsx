"use client";

import { Car, Crown, KeyRound, Lock, Users } from "lucide-react";
import Link from "next/link";
import type { ReactElement } from "react";
import { DataTable, type Column } from "@/components/lists/data-table";
import { CharacterLink, plateOf, VehicleLink } from "@/components/ui/links";
import { usePaged } from "@/components/lists/use-paged";
import { Expiry } from "@/components/fleet/grants/grant-end";
import { ButtonLink } from "@/components/ui/button";
import { pathTo } from "@/components/ui/paths";
import { LevelBadge } from "@/components/ui/seat-badge";
import { Empty } from "@/components/ui/states";
import { paged, queries } from "@/lib/api/client";
import type { AccessSource, Holder, Holding } from "@/lib/api/contract/access";
import { explainPath } from "./explain-params";

const SOURCE_ICONS = { owner: Crown, "owning-group": Crown, grant: KeyRound, group: Users };

function Source({ source }: { source: AccessSource }): ReactElement {
  const { type, level, group, expiresAt, reason } = source;
  const Icon = SOURCE_ICONS[type];
  return (
    <li className="flex gap-1.5">
      <Icon className="h-lh w-3.5 text-faint" />
      <span className="min-w-0">
        {type === "owner" ? "Owner" : type === "owning-group" ? "Member of its owner," : `${level} grant`}
        {group && (
          <>
            {type === "group" ? " to " : " "}
            <Link href={pathTo("group", group.id)} prefetch={false} className="link">
              {group.name}
            </Link>
          </>
        )}
        {expiresAt && (
          <span className="text-muted">
            , ends <Expiry at={expiresAt} />
          </span>
        )}
        {reason && <span className="wrap-anywhere text-muted"> · {reason}</span>}
      </span>
    </li>
  );
}

function why({ sources }: Holder | Holding): ReactElement {
  return (
    <ul className="@lg:py-1">
      {sources.map((source) => (
        <Source key={source.grantId} source={source} />
      ))}
    </ul>
  );
}

const heldColumns = (levelHeader: string): Column<Holder | Holding>[] => [
  { header: levelHeader, cell: ({ level }) => <LevelBadge level={level} /> },
  { header: "Why", from: "small", className: "w-full", cell: why },
];

function ExplainLink({ name, ...question }: { name: string; character: string; vehicle: string }): ReactElement {
  return (
    <ButtonLink
      variant="ghost"
      size="sm"
      href={explainPath(question)}
      aria-label={`Explain ${name}`}
      className="@max-lg:hidden"
    >
      Explain
    </ButtonLink>
  );
}

/** Everyone who can use a vehicle, or could once it is released from impound, and why. */
export function HolderList({ vehicleId, suspended }: { vehicleId: string; suspended: boolean }): ReactElement {
  const query = usePaged(queries.access.ofVehicle.infiniteOptions(paged({ id: vehicleId, suspended })));
  return (
    <DataTable
      label={suspended ? "Suspended access" : "Who can use it"}
      query={query}
      idOf={({ character }) => character.id}
      columns={[
        { header: "Character", cell: ({ character }) => <CharacterLink character={character} />, under: why },
        ...heldColumns(suspended ? "On release" : "Can"),
      ]}
      actions={({ character }) => <ExplainLink name={character.name} character={character.id} vehicle={vehicleId} />}
      empty={
        <Empty icon={Lock} title="Nobody can use this vehicle">
          {suspended
            ? "Nobody will have access once it is released, either."
            : "An admin can assign it an owner, or give access to a character or a group."}
        </Empty>
      }
    />
  );
}

/** All that a character owns or can use, and why. */
export function HoldingList({ characterId }: { characterId: string }): ReactElement {
  const query = usePaged(queries.access.ofCharacter.infiniteOptions(paged({ id: characterId })));
  return (
    <DataTable
      label="Owns and can use"
      query={query}
      idOf={({ vehicle }) => vehicle.id}
      columns={[
        { header: "Vehicle", cell: ({ vehicle }) => <VehicleLink vehicle={vehicle} />, under: why },
        ...heldColumns("Can"),
      ]}
      actions={({ vehicle }) => <ExplainLink name={plateOf(vehicle)} character={characterId} vehicle={vehicle.id} />}
      empty={
        <Empty icon={Car} title="This character can use no vehicle">
          An admin can give them access, add them to a group, or make them an owner from a vehicle’s page.
        </Empty>
      }
    />
  );
}
