"use client";

import { useRouter } from "next/navigation";
import type { ReactElement } from "react";
import { useForm, useFormContext } from "react-hook-form";
import { PreviewDialog } from "@/components/changes/preview-dialog";
import { SeatedWarning } from "@/components/occupancy/seated-warning";
import type { Closable } from "@/components/ui/dialog-host";
import { EditDialog } from "@/components/ui/edit-dialog";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { pathTo } from "@/components/ui/paths";
import { useEdit } from "@/components/ui/use-edit";
import { api } from "@/lib/api/client";
import type { Character } from "@/lib/api/contract/characters";

function CharacterFields({ isNew }: { isNew?: boolean }): ReactElement {
  const { register } = useFormContext<Record<"id" | "name" | "steamId", string>>();
  return (
    <>
      <Field name="name" label="Name">
        <Input {...register("name")} />
      </Field>
      {isNew && (
        <Field name="id" label="Game id" hint="As the game knows this character. It cannot be changed later.">
          <Input {...register("id")} spellCheck={false} className="font-mono" />
        </Field>
      )}
      <Field name="steamId" label="Steam ID" optional hint="The player’s 17 digits.">
        <Input {...register("steamId")} inputMode="numeric" className="font-mono" />
      </Field>
    </>
  );
}

/** Adds a character and opens their page. */
export function AddCharacterDialog({ onClose }: Closable): ReactElement {
  const router = useRouter();
  const form = useForm({ defaultValues: { id: "", name: "", steamId: "" } });
  return (
    <FormDialog
      title="Add a character"
      action="Add character"
      onClose={onClose}
      form={form}
      onSubmit={async ({ steamId, ...values }) => {
        const { id } = await api.characters.create({ ...values, steamId: steamId.trim() || null });
        router.push(pathTo("character", id));
      }}
    >
      <CharacterFields isNew />
    </FormDialog>
  );
}

type Props = Closable & { character: Character };

export function EditCharacterDialog({ character, onClose }: Props): ReactElement {
  const edit = useEdit(character, ({ name, steamId }) => ({ name, steamId: steamId ?? "" }));
  return (
    <EditDialog
      title={`Edit ${edit.row.name}`}
      edit={edit}
      onClose={onClose}
      onSave={({ steamId, ...changes }) =>
        api.characters.update({ ...changes, steamId: steamId?.trim() === "" ? null : steamId?.trim() })
      }
    >
      <CharacterFields />
    </EditDialog>
  );
}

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
