"use client";

import { X } from "lucide-react";
import type { ReactElement } from "react";
import { Controller, useForm } from "react-hook-form";
import { announce } from "@/components/changes/announce";
import { PreviewDialog } from "@/components/changes/preview-dialog";
import { SeatedWarning } from "@/components/occupancy/seated-warning";
import { ReasonField } from "@/components/changes/reason-dialog";
import { Button } from "@/components/ui/button";
import { count } from "@/components/ui/count";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { CharacterPicker, GroupPicker } from "@/components/ui/pickers";
import { api } from "@/lib/api/client";
import type { Named } from "@/lib/api/contract/refs";

interface Members {
  characterIds: string[];
  /** Their name, if there is only one. */
  who?: string;
}

type Props = Closable & { onDone?: () => void };

interface JoinValues {
  group: Named | null;
  characters: Named[];
  reason: string;
}

/** Whichever of the group and its new members is not given is asked for. */
export function JoinDialog(props: Props & Partial<Members> & { group?: Named }): ReactElement {
  const form = useForm<JoinValues>({ defaultValues: { group: props.group ?? null, characters: [], reason: "" } });
  const who = props.who ?? (props.characterIds ? count(props.characterIds.length, "character") : "members");

  async function join({ group, characters, reason }: JoinValues): Promise<void> {
    const characterIds = props.characterIds ?? characters.map(({ id }) => id);
    announce(await api.groups.addMembers({ id: group!.id, characterIds, reason }));
    props.onDone?.();
  }

  return (
    <FormDialog
      title={`Add ${who} to ${props.group?.name ?? "a group"}`}
      description="Members can use every vehicle that the group owns or is granted."
      action="Add to group"
      onClose={props.onClose}
      form={form}
      onSubmit={join}
    >
      {!props.group && (
        <Field name="group" label="Group">
          <Controller
            control={form.control}
            name="group"
            rules={{ required: "Choose a group." }}
            render={({ field: { value, onChange } }) => <GroupPicker value={value} onChange={onChange} />}
          />
        </Field>
      )}
      {!props.characterIds && (
        <Controller
          control={form.control}
          name="characters"
          rules={{ required: "Choose at least one character." }}
          render={({ field: { value, onChange } }) => <CharactersField value={value} onChange={onChange} />}
        />
      )}
      <ReasonField />
    </FormDialog>
  );
}

function CharactersField({ value, onChange }: { value: Named[]; onChange: (value: Named[]) => void }): ReactElement {
  const without = ({ id }: Named): Named[] => value.filter((other) => other.id !== id);
  return (
    <Field name="characters" label="Characters">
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
    <PreviewDialog
      title={`Remove ${who ?? count(characterIds.length, "character")} from ${group.name}?`}
      description="They lose the access that comes from the group, and keep their own grants."
      action="Remove from group"
      danger
      onClose={onClose}
      input={{ id: group.id, characterIds }}
      preview={api.groups.previewRemoveMembers}
      apply={api.groups.removeMembers}
      onDone={onDone}
    >
      <SeatedWarning groupId={group.id} characterIds={characterIds} />
    </PreviewDialog>
  );
}
