"use client";

import type { ReactElement } from "react";
import { PreviewDialog } from "@/components/changes/preview-dialog";
import type { Closable } from "@/components/ui/dialog-host";
import { api } from "@/lib/api/client";

export interface Removed {
  kind: "vehicle" | "character" | "group";
  id: string;
  name: string;
}

export function RestoreDialog({ kind, id, name, onClose }: Closable & Removed): ReactElement {
  const routes = api[`${kind}s`];
  return (
    <PreviewDialog
      title={`Restore ${name}?`}
      description="What ended with the removal starts again, where it still can."
      action={`Restore ${kind}`}
      input={{ id }}
      preview={routes.previewRestore}
      apply={routes.restore}
      withoutReason
      onClose={onClose}
    />
  );
}
