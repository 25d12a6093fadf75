"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import type { ReactElement } from "react";
import { POLLED } from "@/components/occupancy/age";
import { HostLine } from "@/components/occupancy/host-status";
import { Whereabouts } from "@/components/occupancy/live-occupancy";
import { ButtonLink } from "@/components/ui/button";
import { withQuery } from "@/components/ui/paths";
import { Empty, Loaded } from "@/components/ui/states";
import { useDebounced } from "@/components/ui/use-debounced";
import { queries } from "@/lib/api/client";
import { ListHeading, PersonRow, type Choosing } from "./person-row";
import { VehicleName } from "./vehicle-name";

export function SearchResults({ search, ...choosing }: Choosing & { search: string }): ReactElement {
  const input = { search: useDebounced(search) };
  const query = useQuery(queries.desk.search.queryOptions({ input, placeholderData: keepPreviousData, ...POLLED }));
  return (
    <Loaded query={query}>
      {({ characters, emptyVehicles }) => (
        <>
          {characters.length + emptyVehicles.length === 0 && (
            <Empty
              icon={SearchX}
              title="Nobody on a game server matches"
              action={<ButtonLink href={withQuery("/characters", input)}>Search all characters</ButtonLink>}
            >
              They may have left. Their page has their past findings.
            </Empty>
          )}
          {characters.length > 0 && <ListHeading title="Players" total={characters.length} />}
          <ul aria-label="Players found" className="empty:hidden">
            {characters.map((presence) => {
              const { host, character } = presence;
              const subject = { hostId: host.id, characterId: character.id };
              return (
                <PersonRow key={`${host.id} ${character.id}`} subject={subject} {...choosing}>
                  <span className="truncate font-medium">{character.name}</span>
                  <Whereabouts presence={presence} />
                  <HostLine host={host} />
                </PersonRow>
              );
            })}
          </ul>
          {emptyVehicles.length > 0 && <ListHeading title="Empty vehicles" total={emptyVehicles.length} />}
          <ul aria-label="Empty vehicles found" className="empty:hidden">
            {emptyVehicles.map(({ host, vehicle }) => (
              <li
                key={`${host.id} ${vehicle.id}`}
                className="flex items-center justify-between gap-2 border-b px-4 py-2"
              >
                <VehicleName vehicle={vehicle} />
                <HostLine host={host} />
              </li>
            ))}
          </ul>
        </>
      )}
    </Loaded>
  );
}
