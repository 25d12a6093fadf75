"use client";

import type { ReactElement } from "react";
import { useWatch } from "react-hook-form";
import { mayApply, PreviewDialog, PreviewedEffect } from "@/components/changes/preview-dialog";
import { usePreview } from "@/components/changes/use-preview";
import { SeatedWarning } from "@/components/occupancy/seated-warning";
import { announce } from "@/components/changes/announce";
import { EditDialog } from "@/components/ui/edit-dialog";
import { plateOf } from "@/components/ui/links";
import { ReasonField } from "@/components/changes/reason-dialog";
import type { Closable } from "@/components/ui/dialog-host";
import { useEdit } from "@/components/ui/use-edit";
import { satisfies } from "@/lib/access/levels";
import { api } from "@/lib/api/client";
import type { Receipt } from "@/lib/api/contract/base";
import type { Grant } from "@/lib/api/contract/grants";
import { TermsFields, type Terms } from "./grant-fields";

type Props = Closable & { grant: Grant };

export function EditGrantDialog({ grant: opened, onClose }: Props): ReactElement {
  const edit = useEdit(opened, ({ level, expiresAt, reason }): Terms => ({ level, expiresAt, reason }));
  const { form, row: grant, catchConflict } = edit;
  const [level, expiresAt] = useWatch({ control: form.control, name: ["level", "expiresAt"] });
  const endsSooner = Boolean(expiresAt) && (!grant.expiresAt || new Date(expiresAt!) < new Date(grant.expiresAt));
  const takesAway = endsSooner || !satisfies(level, grant.level);
  const previewed = {
    id: grant.id,
    version: grant.version,
    ...(level !== grant.level && { level }),
    ...(expiresAt !== grant.expiresAt && { expiresAt }),
  };
  const shown = usePreview(takesAway ? previewed : undefined, (page) =>
    catchConflict(api.grants.previewUpdate({ ...previewed, ...page })),
  );

  async function save(changes: Partial<Terms> & Pick<Grant, "id" | "version">): Promise<void> {
    const send = (fingerprint?: string): Promise<{ receipt: Receipt }> =>
      api.grants.update({ ...changes, fingerprint });
    announce((await (takesAway ? shown.confirm(send) : send())).receipt);
  }

  return (
    <EditDialog
      title={`Edit ${grant.grantee.name}’s grant on ${plateOf(grant.vehicle)}`}
      onClose={onClose}
      edit={edit}
      size="md"
      disabled={takesAway && !mayApply(shown)}
      onSave={save}
    >
      <TermsFields />
      <ReasonField />
      {takesAway && <PreviewedEffect shown={shown} />}
      {!satisfies(level, grant.level) && <SeatedWarning grants={{ ids: [grant.id] }} keepsLevel={level} />}
    </EditDialog>
  );
}

export function RevokeGrantDialog({ grant, onClose }: Props): ReactElement {
  return (
    <PreviewDialog
      title={`Revoke ${grant.grantee.name}’s ${grant.level} grant on ${plateOf(grant.vehicle)}?`}
      description="It ends at once. Access by ownership or by another grant stays."
      action="Revoke"
      danger
      onClose={onClose}
      input={{ id: grant.id }}
      preview={api.grants.previewRevoke}
      apply={api.grants.revoke}
    >
      <SeatedWarning grants={{ ids: [grant.id] }} />
    </PreviewDialog>
  );
}
