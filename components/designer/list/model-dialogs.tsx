"use client";

import type { ReactElement } from "react";
import { ReasonDialog } from "@/components/changes/reason-dialog";
import { count } from "@/components/ui/count";
import type { Closable } from "@/components/ui/dialog-host";
import { RenameDialog } from "@/components/ui/rename-dialog";
import { api } from "@/lib/api/client";
import type { Model } from "@/lib/api/contract/models";

export function RenameModelDialog({ model, onClose }: Closable & { model: Model }): ReactElement {
  return (
    <RenameDialog
      row={model}
      hint="Game servers and sheets know a model by its name."
      rename={api.models.update}
      onClose={onClose}
    />
  );
}

export function RemoveModelDialog({ model, onClose }: Closable & { model: Model }): ReactElement {
  const { id, name, vehicleCount } = model;
  return (
    <ReasonDialog
      title={`Remove ${name}?`}
      description={
        vehicleCount > 0
          ? `${name} is the model of ${count(vehicleCount, "vehicle")}. It can be removed once it has none.`
          : "Its revisions are kept, and it can be restored."
      }
      action="Remove model"
      danger
      disabled={vehicleCount > 0}
      onClose={onClose}
      onSubmit={(reason) => api.models.remove({ id, reason })}
    />
  );
}
