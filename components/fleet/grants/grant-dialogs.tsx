"use client";

import type { ReactElement } from "react";
import { useForm, useWatch } from "react-hook-form";
import { mayApply, PreviewDialog, PreviewedEffect } from "@/components/changes/preview-dialog";
import { usePreview } from "@/components/changes/use-preview";
import { SeatedWarning } from "@/components/occupancy/seated-warning";
import { announce } from "@/components/changes/announce";
import { plateOf } from "@/components/ui/links";
import { ReasonField } from "@/components/changes/reason-dialog";
import type { Closable } from "@/components/ui/dialog-host";
import { FormDialog } from "@/components/ui/form-dialog";
import { satisfies } from "@/lib/access/levels";
import { api } from "@/lib/api/client";
import type { Receipt } from "@/lib/api/contract/base";
import type { Grant } from "@/lib/api/contract/grants";
import { TermsFields, type Terms } from "./grant-fields";

type Props = Closable & { grant: Grant };

export function EditGrantDialog({ grant, onClose }: Props): ReactElement {
  const form = useForm<Terms>({
    defaultValues: { level: grant.level, expiresAt: grant.expiresAt, reason: grant.reason },
  });
  const [level, expiresAt] = useWatch({ control: form.control, name: ["level", "expiresAt"] });
  const endsSooner = Boolean(expiresAt) && (!grant.expiresAt || new Date(expiresAt!) < new Date(grant.expiresAt));
  const takesAway = endsSooner || !satisfies(level, grant.level);
  const edit = { id: grant.id, level, expiresAt };
  const shown = usePreview(takesAway ? edit : undefined, (page) => api.grants.previewUpdate({ ...edit, ...page }));

  async function save(terms: Terms): Promise<void> {
    const send = (fingerprint?: string): Promise<{ receipt: Receipt }> =>
      api.grants.update({ id: grant.id, ...terms, fingerprint });
    announce((await (takesAway ? shown.confirm(send) : send())).receipt);
  }

  return (
    <FormDialog
      title={`Edit ${grant.grantee.name}’s grant on ${plateOf(grant.vehicle)}`}
      action="Save"
      onClose={onClose}
      form={form}
      size="md"
      disabled={takesAway && !mayApply(shown)}
      onSubmit={save}
    >
      <TermsFields />
      <ReasonField />
      {takesAway && <PreviewedEffect shown={shown} />}
      {!satisfies(level, grant.level) && <SeatedWarning grants={{ ids: [grant.id] }} keepsLevel={level} />}
    </FormDialog>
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
