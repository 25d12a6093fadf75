import { Car, Play, User, X } from "lucide-react";
import { useState, type ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { CharacterPicker, VehiclePicker } from "@/components/ui/pickers";
import type { Named } from "@/lib/api/contract/refs";

interface Choice extends Named {
  kind: "vehicle" | "character";
}

export function FleetChooser({ onOpen }: { onOpen: (href: string) => void }): ReactElement {
  const [chosen, setChosen] = useState<Choice[]>([]);
  const without = ({ kind, id }: Choice): Choice[] => chosen.filter((other) => other.kind !== kind || other.id !== id);
  const add = (choice: Choice): void => setChosen([...without(choice), choice]);
  return (
    <div className="flex grow flex-col gap-3">
      <div className="grid grid-cols-2 gap-2">
        <VehiclePicker
          label="Add a vehicle"
          placeholder="Add a vehicle"
          value={null}
          onChange={(vehicle) => add({ kind: "vehicle", ...vehicle! })}
        />
        <CharacterPicker
          label="Add a character"
          placeholder="Add a character"
          value={null}
          onChange={(character) => add({ kind: "character", ...character! })}
        />
      </div>
      <div className="flex min-h-7 grow flex-wrap content-start items-center gap-1.5">
        {chosen.length === 0 && <p className="text-muted">A vehicle brings its owner, and a few who have a grant.</p>}
        {chosen.map((choice) => (
          <Button
            key={`${choice.kind} ${choice.id}`}
            size="sm"
            icon={choice.kind === "vehicle" ? Car : User}
            aria-label={`Leave out ${choice.name}`}
            onClick={() => setChosen(without(choice))}
          >
            <span className="max-w-40 truncate">{choice.name}</span>
            <X className="text-faint" />
          </Button>
        ))}
      </div>
      <Button
        variant="primary"
        icon={Play}
        disabled={chosen.length === 0}
        onClick={() => onOpen(`/sandbox?${new URLSearchParams(chosen.map(({ kind, id }) => [kind, id]))}`)}
        className="self-start"
      >
        Open in the sandbox
      </Button>
    </div>
  );
}
