"use client";

import { useQuery } from "@tanstack/react-query";
import { Headset } from "lucide-react";
import Link from "next/link";
import type { ReactElement, ReactNode } from "react";
import { useMay } from "@/components/shell/staff";
import { ButtonLink } from "@/components/ui/button";
import { errorText } from "@/components/ui/error-text";
import { StateBadge } from "@/components/ui/state-badge";
import { SEATS } from "@/lib/vehicle/seats";
import { queries } from "@/lib/api/client";
import type { Presence, ReportingHost } from "@/lib/api/contract/desk";
import { POLLED } from "./age";
import { inspectorPath } from "./desk-path";
import { FindingBadge } from "./finding-badge";
import { HostLine } from "./host-status";
import { SeatHolder } from "./seat-holder";

interface OnHostsProps<Item> {
  query: { data?: { items: Item[] }; error: Error | null };
  nowhere: string;
  children: (item: Item) => ReactNode;
}

function OnHosts<Item extends { host: ReportingHost }>({ query, nowhere, children }: OnHostsProps<Item>): ReactElement {
  const { data, error } = query;
  if (!data) return <p className="text-muted">{error ? errorText(error) : "Asking the game servers…"}</p>;
  if (data.items.length === 0) return <p className="text-muted">{nowhere}</p>;
  return (
    <ul className="flex flex-col gap-4">
      {data.items.map((item) => (
        <li key={item.host.id} className="flex flex-col gap-2">
          {children(item)}
          <HostLine host={item.host} />
        </li>
      ))}
    </ul>
  );
}

/** Who is in a vehicle, on each host that has it. */
export function VehicleOccupancy({ vehicleId }: { vehicleId: string }): ReactNode {
  const enabled = useMay("inspect");
  const query = useQuery(queries.desk.ofVehicle.queryOptions({ input: { id: vehicleId }, enabled, ...POLLED }));
  if (!enabled) return null;
  return (
    <OnHosts query={query} nowhere="No game server reports this vehicle.">
      {({ host, vehicle }) =>
        SEATS.map((seat) => (
          <SeatHolder key={seat} seat={seat} ghost={vehicle[seat]?.ghost}>
            {vehicle[seat] && (
              <Link prefetch={false} href={inspectorPath(host.id, vehicle[seat].id)} className="hover:underline">
                {vehicle[seat].name}
              </Link>
            )}
          </SeatHolder>
        ))
      }
    </OnHosts>
  );
}

/** Where a character is, on each host that has them. */
export function CharacterOccupancy({ characterId }: { characterId: string }): ReactNode {
  const enabled = useMay("inspect");
  const query = useQuery(queries.desk.ofCharacter.queryOptions({ input: { id: characterId }, enabled, ...POLLED }));
  if (!enabled) return null;
  return (
    <OnHosts query={query} nowhere="No game server reports this character.">
      {(presence) => (
        <div className="flex items-start justify-between gap-2">
          <Whereabouts presence={presence} />
          <ButtonLink size="sm" icon={Headset} href={inspectorPath(presence.host.id, characterId)}>
            Inspect
          </ButtonLink>
        </div>
      )}
    </OnHosts>
  );
}

/** A character's seats, state and findings. */
export function Whereabouts({ presence: { connected, state, seats, findings } }: { presence: Presence }): ReactElement {
  return (
    <span className="flex min-w-0 flex-col gap-1.5">
      {seats.map(({ vehicle, seat, ghost }) => (
        <SeatHolder key={`${seat} ${vehicle.id}`} seat={seat} ghost={ghost}>
          {vehicle.name}
        </SeatHolder>
      ))}
      <span className="flex flex-wrap items-center gap-1.5 empty:hidden">
        {(!connected || seats.length === 0) && (
          <span className="text-muted">{connected ? "In no seat" : "Disconnected"}</span>
        )}
        {connected && state && <StateBadge state={state} />}
        {findings.map((code) => (
          <FindingBadge key={code} code={code} />
        ))}
      </span>
    </span>
  );
}
