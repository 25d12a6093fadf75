import { useState, type ReactElement } from "react";
import { CharacterStates } from "@/components/occupancy/character-states";
import { FindingList } from "@/components/occupancy/finding-list";
import { SeatList } from "@/components/occupancy/seat-list";
import { Button } from "@/components/ui/button";
import { InspectorSection } from "@/components/ui/inspector";
import { SearchInput } from "@/components/ui/search-input";
import { useIsSideBySide, useNames, usePlayer, useSandbox, useRun } from "../player/use-player";

/** Of each list. In a crowd, a search reaches the rest. */
const MOST_ROWS = 12;

export function Occupancy(): ReactElement {
  const player = usePlayer();
  const names = useNames();
  const { report, findings } = useRun().frame;
  const who = useSandbox((state) => state.who);
  const isWatching = useIsSideBySide();
  const [search, setSearch] = useState("");
  const isCrowded = Math.max(report.characters.length, report.vehicles.length, findings.length) > MOST_ROWS;
  const matches = (name: string): boolean => !isCrowded || name.toLowerCase().includes(search.trim().toLowerCase());
  const vehicles = report.vehicles.filter(({ id }) => matches(names.vehicle(id)));
  const characters = report.characters.filter(({ id }) => matches(names.character(id)));
  const found = findings.filter((finding) => matches(names.character(finding.who)));
  const isSearchedOut = (rows: unknown[]): boolean => isCrowded && search !== "" && rows.length === 0;

  return (
    <>
      {isCrowded && (
        <div className="px-4 pt-3">
          <SearchInput label="Find a character or vehicle" value={search} onChange={setSearch} />
        </div>
      )}
      {!isSearchedOut(vehicles) && (
        <InspectorSection title="Seats" actions={<Shown of={vehicles.length} />}>
          <SeatList report={report} names={names} vehicles={vehicles.slice(0, MOST_ROWS).map(({ id }) => id)} />
        </InspectorSection>
      )}
      {!isSearchedOut(characters) && (
        <InspectorSection title="Characters" actions={<Shown of={characters.length} />} className="gap-1 pb-2">
          <CharacterStates
            report={{ ...report, characters: characters.slice(0, MOST_ROWS) }}
            names={names}
            selected={who}
            onSelect={(id) => player.takeControl(id)}
          />
        </InspectorSection>
      )}
      {!isSearchedOut(found) && (
        <InspectorSection title="Findings" actions={<Shown of={found.length} />}>
          <FindingList
            findings={found.slice(0, MOST_ROWS)}
            names={names}
            action={({ who: stuck }) =>
              !isWatching && (
                <Button
                  size="sm"
                  aria-label={`Rescue ${names.character(stuck)}`}
                  onClick={() => player.edit({ do: "rescue", who: stuck })}
                >
                  Rescue
                </Button>
              )
            }
          />
        </InspectorSection>
      )}
      {[vehicles, characters].every(isSearchedOut) && <p className="p-4 text-muted">Nothing here has that name.</p>}
    </>
  );
}

function Shown({ of }: { of: number }): ReactElement | null {
  if (of <= MOST_ROWS) return null;
  return (
    <span className="pr-1.5 text-xs text-faint tabular-nums">
      {MOST_ROWS} of {of.toLocaleString("en-GB")}
    </span>
  );
}
