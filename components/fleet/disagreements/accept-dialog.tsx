"use client";

import type { ReactElement } from "react";
import { PreviewDialog } from "@/components/changes/preview-dialog";
import type { Closable } from "@/components/ui/dialog-host";
import { plateOf } from "@/components/ui/links";
import { api } from "@/lib/api/client";
import type { Disagreement } from "@/lib/api/contract/disagreements";

/** A new plate takes nothing from anyone, and so never comes here. */
export function AcceptDialog({ disagreement, onClose }: Closable & { disagreement: Disagreement }): ReactElement {
  const { id, kind, vehicle, game } = disagreement;
  const name = plateOf(vehicle);
  const transfer = game.owner ? `Transfer ${name} to ${game.owner.name}?` : `Leave ${name} without an owner?`;
  return (
    <PreviewDialog
      title={kind === "removed" ? `Restore ${name}?` : transfer}
      description="Motorpool then has it as the game does. This can be undone."
      action="Take the game’s side"
      input={{ id }}
      preview={api.disagreements.previewAccept}
      apply={api.disagreements.accept}
      onClose={onClose}
    />
  );
}
