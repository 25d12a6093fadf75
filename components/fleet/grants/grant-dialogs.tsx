"use client";

import { useState, type ReactElement } from "react";
import { SeatedWarning } from "@/components/occupancy/seated-warning";
import { announce } from "@/components/changes/announce";
import { plateOf } from "@/components/ui/links";
import { ReasonDialog, ReasonField } from "@/components/changes/reason-dialog";
import type { Closable } from "@/components/ui/dialog-host";
import { FormDialog } from "@/components/ui/form-dialog";
import { satisfies } from "@/lib/access/levels";
import { api } from "@/lib/api/client";
import type { Grant } from "@/lib/api/contract/grants";
import { completeEnd, EndField, LevelField, type End } from "./grant-fields";

type Props = Closable & { grant: Grant };

export function EditGrantDialog({ grant, onClose }: Props): ReactElement {
  const [level, setLevel] = useState(grant.level);
  const [end, setEnd] = useState<End>(grant.expiresAt);
  return (
    <FormDialog
      title={`Edit ${grant.grantee.name}’s grant on ${plateOf(grant.vehicle)}`}
      action="Save"
      onClose={onClose}
      onSubmit={async (text) => {
        const { receipt } = await api.grants.update({
          id: grant.id,
          level,
          expiresAt: completeEnd(end),
          reason: text("reason"),
        });
        announce(receipt);
      }}
    >
      <LevelField value={level} onChange={setLevel} />
      <EndField value={end} onChange={setEnd} />
      <ReasonField defaultValue={grant.reason} />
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
