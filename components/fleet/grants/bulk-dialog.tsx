"use client";

import type { ReactElement, ReactNode } from "react";
import { mayApply, PreviewedEffect } from "@/components/changes/preview-dialog";
import { ReasonDialog } from "@/components/changes/reason-dialog";
import { usePreview } from "@/components/changes/use-preview";
import { count } from "@/components/ui/count";
import type { Closable } from "@/components/ui/dialog-host";
import type { BulkResult } from "@/lib/api/contract/grants";
import type { Preview, PreviewPage } from "@/lib/api/contract/previews";

interface BulkDialogProps<Input> extends Closable {
  title: string;
  verb: "Give" | "Extend" | "Revoke";
  /** Undefined until the fields say enough for a preview. */
  input: Input | undefined;
  run: (
    input: Input & PreviewPage & { dryRun?: boolean; fingerprint?: string; reason?: string },
  ) => Promise<BulkResult>;
  onDone?: () => void;
  children?: ReactNode;
}

/** Shows what a bulk action would do, and does it only if that still holds. */
export function BulkDialog<Input extends object>(props: BulkDialogProps<Input>): ReactElement {
  const { title, verb, input, run, onDone, onClose, children } = props;
  const shown = usePreview<Preview & { skipped?: number }>(input, async (page) => {
    const { preview, skipped } = await run({ ...input!, ...page, dryRun: true });
    return { ...preview!, skipped };
  });
  const grants = shown.data?.changes.total;
  const skipped = shown.data?.skipped;

  return (
    <ReasonDialog
      title={title}
      size="md"
      action={grants ? `${verb} ${count(grants, "grant")}` : verb}
      danger={verb === "Revoke"}
      disabled={!mayApply(shown)}
      onClose={onClose}
      onSubmit={async (reason) => {
        const { receipt } = await shown.confirm((fingerprint) => run({ ...input!, reason, fingerprint }));
        onDone?.();
        return receipt!;
      }}
    >
      {children}
      {input && <PreviewedEffect shown={shown} />}
      {skipped ? (
        <p className="text-muted">
          {count(skipped, "is", "are")} skipped: already as asked, ended, or on an impounded vehicle.
        </p>
      ) : null}
    </ReasonDialog>
  );
}
