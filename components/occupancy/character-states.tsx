import type { ReactElement } from "react";
import { cn } from "@/components/ui/cn";
import { StateBadge } from "@/components/ui/state-badge";
import type { Report, ReportedCharacter } from "@/lib/protocol/report";
import type { Names } from "@/lib/diagnosis/wording";
import { inputText } from "./input-text";

interface CharacterStatesProps {
  report: Report;
  names: Names;
  selected?: string | null;
  onSelect?: (id: string) => void;
}

function whereabouts({ connected, pawn }: ReportedCharacter, names: Names): string {
  if (!connected) return "Disconnected";
  if (!pawn) return "No pawn";
  return pawn.parent ? `In ${names.vehicle(pawn.parent)}` : "On foot";
}

/** Each character's state, and where its input goes. */
export function CharacterStates({ report, names, selected, onSelect }: CharacterStatesProps): ReactElement {
  const Row = onSelect ? "button" : "div";
  if (report.characters.length === 0) return <p className="text-muted">There are no characters.</p>;
  return (
    <ul aria-label="Characters" className="-mx-2 flex flex-col">
      {report.characters.map((character) => (
        <li key={character.id} aria-label={names.character(character.id)}>
          <Row
            {...(onSelect && { onClick: () => onSelect(character.id), "aria-pressed": character.id === selected })}
            className={cn(
              "grid w-full grid-cols-[1fr_auto] items-center gap-x-2 gap-y-0.5 rounded-md px-2 py-1.5 text-left -outline-offset-2",
              character.id === selected ? "bg-accent/8" : onSelect && "hover:bg-hover",
            )}
          >
            <span className="truncate font-medium">{names.character(character.id)}</span>
            <span className="justify-self-end">{character.state && <StateBadge state={character.state} />}</span>
            <span className="truncate text-xs text-muted">{whereabouts(character, names)}</span>
            <span className="justify-self-end text-xs text-muted">
              {character.input && `Input to ${inputText(character.input)}`}
            </span>
          </Row>
        </li>
      ))}
    </ul>
  );
}
