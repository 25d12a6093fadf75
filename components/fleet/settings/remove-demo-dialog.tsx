"use client";

import type { ReactElement } from "react";
import { PreviewDialog } from "@/components/changes/preview-dialog";
import type { Closable } from "@/components/ui/dialog-host";
import { api } from "@/lib/api/client";

export function RemoveDemoDialog({ onClose }: Closable): ReactElement {
  return (
    <PreviewDialog
      title="Remove the demo data?"
      description="Its simulated game server stops, and its ids are free for your own data."
      action="Remove the demo data"
      danger
      input={{}}
      preview={api.demo.previewRemove}
      apply={api.demo.remove}
      withoutReason
      onClose={onClose}
    />
  );
}
