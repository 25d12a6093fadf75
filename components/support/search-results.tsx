"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { POLLED } from "@/components/occupancy/age";
import { HostLine, HostName } from "@/components/occupancy/host-status";
import { Whereabouts } from "@/components/occupancy/live-occupancy";
import { ButtonLink } from "@/components/ui/button";
import { withQuery } from "@/components/ui/paths";
import { Empty, Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { useDebounced } from "@/components/ui/use-debounced";
import { queries } from "@/lib/api/client";
import type { HostRef } from "@/lib/api/contract/hosts";
import { ListHeading, PersonRow, type Choosing } from "./person-row";
import { VehicleName } from "./vehicle-name";

interface SearchResultsProps extends Choosing {
  search: string;
  /** The one host to search. */
  host: HostRef | undefined;
}

export function SearchResults({ search, host: chosen, ...choosing }: SearchResultsProps): ReactElement {
  const input = { search: useDebounced(search), hostId: chosen?.id };
  const query = useQuery(queries.desk.search.queryOptions({ input, placeholderData: keepPreviousData, ...POLLED }));
  return (
    <Loaded query={query}>
      {({ characters, emptyVehicles, past, totals }) => (
        <>
          {characters.length + emptyVehicles.length + past.length === 0 && (
            <Empty
              icon={SearchX}
              title={`Nobody on ${chosen?.name ?? "a game server"} matches`}
              action={<ButtonLink href={withQuery("/characters", { search })}>Search all characters</ButtonLink>}
            >
              Nor does anyone who has left and has a finding, a rescue or a note.
            </Empty>
          )}
          {characters.length > 0 && <ListHeading title="Players" total={totals.characters} />}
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
          <Cut shown={characters.length} total={totals.characters} />
          {past.length > 0 && <ListHeading title="Not on now" total={totals.past} />}
          <ul aria-label="Past players found" className="empty:hidden">
            {past.map(({ character, host, lastAt }) => (
              <PersonRow key={character.id} subject={{ hostId: "", characterId: character.id }} {...choosing}>
                <span className="flex items-baseline justify-between gap-2">
                  <span className="truncate font-medium">{character.name}</span>
                  <Time value={lastAt} format="relative" className="text-xs text-muted" />
                </span>
                {host && <HostName host={host} className="text-xs text-muted" />}
              </PersonRow>
            ))}
          </ul>
          <Cut shown={past.length} total={totals.past} />
          {emptyVehicles.length > 0 && <ListHeading title="Empty vehicles" total={totals.emptyVehicles} />}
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
          <Cut shown={emptyVehicles.length} total={totals.emptyVehicles} />
        </>
      )}
    </Loaded>
  );
}

function Cut({ shown, total }: { shown: number; total: number }): ReactNode {
  return (
    total > shown && (
      <p className="border-b px-4 py-2 text-xs text-muted">
        These are the first {shown} of {total.toLocaleString("en-GB")}. Type more to find the others.
      </p>
    )
  );
}
