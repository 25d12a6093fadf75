"use client";

import { useRouter } from "next/navigation";
import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { PreviewDialog } from "@/components/changes/preview-dialog";
import { SeatedWarning } from "@/components/occupancy/seated-warning";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { pathTo } from "@/components/ui/paths";
import { api } from "@/lib/api/client";
import type { Character } from "@/lib/api/contract/characters";

interface CharacterValues {
  id: string;
  name: string;
  steamId: string;
}

/** Edits the character, or without one adds a new one and opens its page. */
export function CharacterDialog({ character, onClose }: Closable & { character?: Character }): ReactElement {
  const router = useRouter();
  const form = useForm<CharacterValues>({
    defaultValues: { id: "", name: character?.name ?? "", steamId: character?.steamId ?? "" },
  });

  async function save({ id, name, steamId }: CharacterValues): Promise<void> {
    const details = { name, steamId: steamId.trim() || null };
    if (character) await api.characters.update({ id: character.id, ...details });
    else router.push(pathTo("character", (await api.characters.create({ id, ...details })).id));
  }

  return (
    <FormDialog
      title={character ? `Edit ${character.name}` : "Add a character"}
      action={character ? "Save" : "Add character"}
      onClose={onClose}
      form={form}
      onSubmit={save}
    >
      <Field name="name" label="Name">
        <Input {...form.register("name")} />
      </Field>
      {!character && (
        <Field name="id" label="Game id" hint="As the game knows this character. It cannot be changed later.">
          <Input {...form.register("id")} spellCheck={false} className="font-mono" />
        </Field>
      )}
      <Field name="steamId" label="Steam ID" optional hint="The player’s 17 digits.">
        <Input {...form.register("steamId")} inputMode="numeric" className="font-mono" />
      </Field>
    </FormDialog>
  );
}

type Props = Closable & { character: Character };

export function RevokeEverythingDialog({ character: { id, name }, onClose }: Props): ReactElement {
  return (
    <PreviewDialog
      title={`Revoke everything from ${name}?`}
      description="All their grants end, and they leave all their groups. They keep the vehicles that they own."
      action="Revoke everything"
      danger
      onClose={onClose}
      input={{ id }}
      preview={api.characters.previewRevokeEverything}
      apply={api.characters.revokeEverything}
    >
      <SeatedWarning characterIds={[id]} keepsOwner />
    </PreviewDialog>
  );
}

export function RemoveCharacterDialog({ character: { id, name }, onClose }: Props): ReactElement {
  return (
    <PreviewDialog
      title={`Remove ${name}?`}
      description="Their grants and memberships end. Their vehicles are left without an owner, which ends everyone’s grants on them. Their history is kept, and they can be restored."
      action="Remove character"
      danger
      onClose={onClose}
      input={{ id }}
      preview={api.characters.previewRemove}
      apply={api.characters.remove}
    >
      <SeatedWarning characterIds={[id]} />
    </PreviewDialog>
  );
}
