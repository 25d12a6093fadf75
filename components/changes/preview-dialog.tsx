"use client";

import type { ReactElement, ReactNode } from "react";
import { Confirm } from "@/components/ui/confirm";
import type { DialogProps } from "@/components/ui/dialog";
import { errorText } from "@/components/ui/error-text";
import { Notice } from "@/components/ui/notice";
import { Loading } from "@/components/ui/states";
import type { Receipt } from "@/lib/api/contract/base";
import type { Preview, PreviewPage } from "@/lib/api/contract/previews";
import { announce } from "./announce";
import { EffectView } from "./effect-view";
import { ReasonDialog } from "./reason-dialog";
import { usePreview, type Previewed } from "./use-preview";

/** A preview in each of its states. */
export function PreviewedEffect({ shown }: { shown: Previewed<Preview> }): ReactElement {
  const { data, error, load, refetch } = shown;
  if (error) return <Notice tone="danger">{errorText(error)}</Notice>;
  if (!data) return <Loading label="Working out the effect" />;
  return <EffectView preview={data} loadPage={load} onOutdated={refetch} />;
}

export function mayApply({ isCurrent, data }: Previewed<Preview>): boolean {
  return isCurrent && data!.unchanged === null;
}

interface PreviewDialogProps<Input> extends Omit<DialogProps, "footer" | "size"> {
  /** The verb on the button. */
  action: string;
  danger?: boolean;
  input: Input;
  preview: (input: Input & PreviewPage) => Promise<Preview>;
  apply: (input: Input & { fingerprint: string; reason?: string }) => Promise<Receipt>;
  /** For a write that takes none. */
  withoutReason?: boolean;
  onDone?: () => void;
}

/** Shows what a write would do, and makes it only if that still holds. */
export function PreviewDialog<Input extends object>(props: PreviewDialogProps<Input>): ReactElement {
  const { input, preview, apply, withoutReason, onDone, children, ...rest } = props;
  const shown = usePreview(input, (page) => preview({ ...input, ...page }));

  async function submit(reason?: string): Promise<Receipt> {
    const receipt = await shown.confirm((fingerprint) => apply({ ...input, fingerprint, reason }));
    onDone?.();
    return receipt;
  }

  const dialog = { ...rest, size: "md", disabled: !mayApply(shown) } as const;
  const body: ReactNode = (
    <>
      <PreviewedEffect shown={shown} />
      {children}
    </>
  );
  return withoutReason ? (
    <Confirm onConfirm={async () => announce(await submit())} {...dialog}>
      {body}
    </Confirm>
  ) : (
    <ReasonDialog onSubmit={submit} {...dialog}>
      {body}
    </ReasonDialog>
  );
}
