"use client";

import { X } from "lucide-react";
import { useState, type ReactElement } from "react";
import { SeatedWarning } from "@/components/occupancy/seated-warning";
import { ReasonDialog } from "@/components/changes/reason-dialog";
import { Button } from "@/components/ui/button";
import { count } from "@/components/ui/count";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { required } from "@/components/ui/form";
import { CharacterPicker, GroupPicker } from "@/components/ui/pickers";
import { api } from "@/lib/api/client";
import type { Named } from "@/lib/api/contract/refs";

interface Members {
  characterIds: string[];
  /** Their name, if there is only one. */
  who?: string;
}

type Props = Closable & { onDone?: () => void };

/** Whichever of the group and its new members is not given is asked for. */
export function JoinDialog(props: Props & Partial<Members> & { group?: Named }): ReactElement {
  const [group, setGroup] = useState(props.group ?? null);
  const [picked, setPicked] = useState<Named[]>([]);
  const who = props.who ?? (props.characterIds ? count(props.characterIds.length, "character") : "members");
  const characterIds = props.characterIds ?? picked.map(({ id }) => id);

  return (
    <ReasonDialog
      title={`Add ${who} to ${props.group?.name ?? "a group"}`}
      description="Members can use every vehicle that is granted to the group."
      action="Add to group"
      onClose={props.onClose}
      onSubmit={async (reason) => {
        const { id } = required(group, "id", "Choose a group.");
        required(characterIds[0], "characterIds", "Choose at least one character.");
        const receipt = await api.groups.addMembers({ id, characterIds, reason });
        props.onDone?.();
        return receipt;
      }}
    >
      {!props.group && (
        <Field name="id" label="Group">
          <GroupPicker value={group} onChange={setGroup} />
        </Field>
      )}
      {!props.characterIds && <CharactersField value={picked} onChange={setPicked} />}
    </ReasonDialog>
  );
}

function CharactersField({ value, onChange }: { value: Named[]; onChange: (value: Named[]) => void }): ReactElement {
  const without = ({ id }: Named): Named[] => value.filter((other) => other.id !== id);
  return (
    <Field name="characterIds" label="Characters">
      <CharacterPicker
        value={null}
        placeholder={value.length > 0 ? "Choose another" : undefined}
        onChange={(chosen) => chosen && onChange([...without(chosen), chosen])}
      />
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {value.map((character) => (
          <Button
            key={character.id}
            size="sm"
            aria-label={`Leave out ${character.name}`}
            onClick={() => onChange(without(character))}
          >
            <span className="max-w-52 truncate">{character.name}</span>
            <X />
          </Button>
        ))}
      </div>
    </Field>
  );
}

export function LeaveDialog({
  group,
  characterIds,
  who,
  onDone,
  onClose,
}: Props & Members & { group: Named }): ReactElement {
  return (
    <ReasonDialog
      title={`Remove ${who ?? count(characterIds.length, "character")} from ${group.name}?`}
      description="They lose the access that comes from the group, and keep their own grants."
      action="Remove from group"
      danger
      onClose={onClose}
      onSubmit={async (reason) => {
        const receipt = await api.groups.removeMembers({ id: group.id, characterIds, reason });
        onDone?.();
        return receipt;
      }}
    >
      <SeatedWarning groupId={group.id} characterIds={characterIds} />
    </ReasonDialog>
  );
}
