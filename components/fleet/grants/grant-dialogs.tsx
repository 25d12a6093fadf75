"use client";

import type { ReactElement } from "react";
import { useForm, useWatch } from "react-hook-form";
import { SeatedWarning } from "@/components/occupancy/seated-warning";
import { announce } from "@/components/changes/announce";
import { plateOf } from "@/components/ui/links";
import { ReasonDialog, ReasonField } from "@/components/changes/reason-dialog";
import type { Closable } from "@/components/ui/dialog-host";
import { FormDialog } from "@/components/ui/form-dialog";
import { satisfies } from "@/lib/access/levels";
import { api } from "@/lib/api/client";
import type { Grant } from "@/lib/api/contract/grants";
import { TermsFields, type Terms } from "./grant-fields";

type Props = Closable & { grant: Grant };

export function EditGrantDialog({ grant, onClose }: Props): ReactElement {
  const form = useForm<Terms>({
    defaultValues: { level: grant.level, expiresAt: grant.expiresAt, reason: grant.reason },
  });
  const level = useWatch({ control: form.control, name: "level" });
  return (
    <FormDialog
      title={`Edit ${grant.grantee.name}’s grant on ${plateOf(grant.vehicle)}`}
      action="Save"
      onClose={onClose}
      form={form}
      onSubmit={async (terms) => announce((await api.grants.update({ id: grant.id, ...terms })).receipt)}
    >
      <TermsFields />
      <ReasonField />
      {!satisfies(level, grant.level) && <SeatedWarning grants={{ ids: [grant.id] }} keepsLevel={level} />}
    </FormDialog>
  );
}

export function RevokeGrantDialog({ grant, onClose }: Props): ReactElement {
  return (
    <ReasonDialog
      title={`Revoke ${grant.grantee.name}’s ${grant.level} grant on ${plateOf(grant.vehicle)}?`}
      description="It ends at once. Access by ownership or by another grant stays."
      action="Revoke"
      danger
      onClose={onClose}
      onSubmit={(reason) => api.grants.revoke({ id: grant.id, reason })}
    >
      <SeatedWarning grants={{ ids: [grant.id] }} />
    </ReasonDialog>
  );
}
