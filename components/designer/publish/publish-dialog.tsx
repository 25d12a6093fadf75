import { useState, type ReactElement } from "react";
import { useController, useForm } from "react-hook-form";
import { toast } from "sonner";
import { useEditor, useWork } from "@/components/designer/work/editor-context";
import { Button } from "@/components/ui/button";
import { count } from "@/components/ui/count";
import { Dialog } from "@/components/ui/dialog";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { api } from "@/lib/api/client";
import type { Revision } from "@/lib/api/contract/models";
import { faultsOf, worstVerdict } from "@/lib/layout/verdict";
import { LayoutChanges } from "./layout-changes";
import { Problems } from "./problems";
import type { Drafting } from "./use-draft";

interface Publication {
  note: string;
  acknowledgeFailures: boolean;
}

interface DraftDialogProps extends Closable {
  drafting: Drafting;
}

export function PublishDialog({ drafting, onClose }: DraftDialogProps): ReactElement {
  const { model } = useEditor();
  const layout = useWork(({ step }) => step.layout);
  const checks = useWork((work) => work.checks);
  const form = useForm({ defaultValues: { note: "", acknowledgeFailures: false } });
  const { field: acknowledged } = useController({ control: form.control, name: "acknowledgeFailures" });
  const { id, name, published, vehicleCount } = model;
  const { baseRevision } = drafting;
  const verdict = worstVerdict(checks);

  if (drafting.isStale) {
    return <ConflictDialog drafting={drafting} onClose={onClose} />;
  }

  async function publish(values: Publication): Promise<void> {
    const after = await drafting.publishing(() => api.models.publish({ id, layout, baseRevision, ...values }));
    toast.success(`Published revision ${after.published!.number} of ${name}.`);
  }

  return (
    <FormDialog
      title={`Publish ${name}`}
      description={`This makes revision ${baseRevision + 1}${vehicleCount > 0 ? `, for ${count(vehicleCount, "vehicle")}` : ""}.`}
      action="Publish"
      size="md"
      disabled={checks.length === 0 || (verdict === "fail" && !acknowledged.value)}
      onClose={onClose}
      form={form}
      onSubmit={publish}
    >
      <Field name="note" label="Note" optional>
        <Input {...form.register("note")} placeholder="What changed, and why" />
      </Field>
      {published && (
        <LayoutChanges headings={[`Revision ${published.number}`, "Your draft"]} from={model.layout!} to={layout} />
      )}
      <Problems
        verdict={verdict}
        problems={faultsOf(checks).map(({ message }) => message)}
        isAcknowledged={acknowledged.value}
        onAcknowledge={acknowledged.onChange}
      />
    </FormDialog>
  );
}

function ConflictDialog({ drafting, onClose }: DraftDialogProps): ReactElement {
  const { model } = useEditor();
  const layout = useWork(({ step }) => step.layout);
  const { number, author, note } = model.published!;

  function takeTheirs(): void {
    drafting.discard();
    onClose();
  }

  const footer = (
    <>
      <Button onClick={takeTheirs}>Drop my draft</Button>
      <Button variant="primary" onClick={drafting.rebase}>
        Go on with my draft
      </Button>
    </>
  );
  return (
    <Dialog title={`Conflict in ${model.name}`} size="md" footer={footer} onClose={onClose}>
      <Notice tone="danger" title={`${author} has published revision ${number} since you began.`}>
        {note && `“${note}” `}Nothing was overwritten. If you go on, your draft follows it as revision {number + 1}.
      </Notice>
      <LayoutChanges headings={[`Revision ${number}`, "Your draft"]} from={model.layout!} to={layout} />
    </Dialog>
  );
}

export function RestoreDialog({
  revision,
  drafting,
  onClose,
}: DraftDialogProps & { revision: Revision }): ReactElement {
  const { id, name, published } = useEditor().model;
  const form = useForm({ defaultValues: { note: "", acknowledgeFailures: false } });
  const { field: acknowledged } = useController({ control: form.control, name: "acknowledgeFailures" });
  // As it was when the dialog opened, so that a revision which arrives meanwhile is not replaced unseen.
  const [baseRevision] = useState(published!.number);
  const { number, verdict, problems } = revision;

  async function restore(values: Publication): Promise<void> {
    await drafting.publishing(() => api.models.restoreRevision({ id, number, baseRevision, ...values }));
    toast.success(`Restored revision ${number} of ${name}.`);
  }

  return (
    <FormDialog
      title={`Restore revision ${number}?`}
      description={`It is published again as revision ${baseRevision + 1}, with its shape and calibration.${drafting.hasChanges ? " It takes the place of your draft, which Undo brings back." : ""}`}
      action="Restore"
      size="md"
      disabled={verdict === "fail" && !acknowledged.value}
      onClose={onClose}
      form={form}
      onSubmit={restore}
    >
      <Field name="note" label="Note" optional>
        <Input {...form.register("note")} placeholder={`Restored revision ${number}.`} />
      </Field>
      <Problems
        verdict={verdict}
        problems={problems}
        isAcknowledged={acknowledged.value}
        onAcknowledge={acknowledged.onChange}
      />
    </FormDialog>
  );
}
