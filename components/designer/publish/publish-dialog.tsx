import { useQuery } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import { useForm } from "react-hook-form";
import { toast } from "sonner";
import { usePreview } from "@/components/changes/use-preview";
import { useEditor, useLayout } from "@/components/designer/editor/editor-context";
import { count } from "@/components/ui/count";
import type { Closable } from "@/components/ui/dialog-host";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Failed, Loading } from "@/components/ui/states";
import { api, queries } from "@/lib/api/client";
import type { Layout, ModelDetail } from "@/lib/api/contract/models";
import { ConflictDialog } from "./conflict-dialog";
import { LayoutChanges } from "./layout-changes";
import { Problems } from "./problems";
import type { Drafting } from "./use-draft";

interface DraftDialogProps extends Closable {
  drafting: Drafting;
}

export function PublishDialog({ drafting, onClose }: DraftDialogProps): ReactElement {
  const { id, name } = useEditor().model;
  const layout = useLayout(({ snapshot }) => snapshot.layout);
  if (drafting.conflict) return <ConflictDialog drafting={drafting} onClose={onClose} />;
  return (
    <PublicationDialog
      title={`Publish ${name}`}
      action="Publish"
      subject="Your draft"
      layout={{ data: layout }}
      baseRevision={drafting.base.revision}
      notePlaceholder="What changed, and why"
      send={(publication) => api.models.publish({ id, layout, ...publication })}
      doneText={(made) => `Published revision ${made} of ${name}.`}
      drafting={drafting}
      onClose={onClose}
    />
  );
}

export function RestoreDialog({ number, drafting, onClose }: DraftDialogProps & { number: number }): ReactElement {
  const { id, name, published } = useEditor().model;
  // As it was when the dialog opened, so that a revision which arrives meanwhile is not replaced unseen.
  const [baseRevision] = useState(published!.number);
  const { data, error, refetch } = useQuery(queries.models.revision.queryOptions({ input: { id, number } }));
  return (
    <PublicationDialog
      title={`Restore revision ${number}?`}
      action="Restore"
      subject={`Revision ${number}`}
      layout={{ data: data?.layout, error, refetch }}
      baseRevision={baseRevision}
      remark={drafting.hasChanges ? "It takes the place of your draft, which Undo brings back." : undefined}
      notePlaceholder={`Restored revision ${number}.`}
      send={(publication) => api.models.restoreRevision({ id, number, ...publication })}
      doneText={(made) => `Restored revision ${number} of ${name} as revision ${made}.`}
      drafting={drafting}
      onClose={onClose}
    />
  );
}

interface Publication {
  baseRevision: number;
  note: string;
  acknowledgeFailures: boolean;
  fingerprint: string;
}

interface PublicationDialogProps extends DraftDialogProps {
  title: string;
  action: string;
  /** What the layout is called. */
  subject: string;
  layout: { data: Layout | undefined; error?: Error | null; refetch?: () => unknown };
  baseRevision: number;
  remark?: string;
  notePlaceholder: string;
  send: (publication: Publication) => Promise<ModelDetail>;
  doneText: (revision: number) => string;
}

/** Shows what the server says that publishing a layout would do, and publishes only that. */
function PublicationDialog(props: PublicationDialogProps): ReactElement {
  const { title, action, subject, baseRevision, remark, notePlaceholder, send, doneText, drafting, onClose } = props;
  const { model } = useEditor();
  const layout = props.layout.data;
  const form = useForm({ defaultValues: { note: "" } });
  const shown = usePreview(layout && [layout, baseRevision], () =>
    api.models.previewPublish({ id: model.id, layout: layout! }),
  );
  const preview = shown.isCurrent ? shown.data : undefined;
  // Failures are acknowledged for one preview, and not for those that another brings.
  const [acknowledged, setAcknowledged] = useState<string>();
  const acknowledgeFailures = preview !== undefined && acknowledged === preview.fingerprint;
  const fails = preview && (preview.verdict === "fail" || preview.failingVehicles.length > 0);
  const failed = [props.layout, shown].find(({ error }) => error);

  async function publish({ note }: { note: string }): Promise<void> {
    const after = await drafting.publishing(() =>
      shown.confirm((fingerprint) => send({ baseRevision, note, acknowledgeFailures, fingerprint })),
    );
    toast.success(doneText(after.published!.number));
  }

  if (preview?.isPublished) {
    return (
      <FormDialog title={title} action={action} disabled form={form} onSubmit={publish} onClose={onClose}>
        <Notice>
          {subject} is the same as revision {preview.baseRevision}, which is published. There is nothing to{" "}
          {action.toLowerCase()}.
        </Notice>
      </FormDialog>
    );
  }

  const { vehicleCount } = preview ?? model;
  const vehicles = vehicleCount > 0 ? `, for ${count(vehicleCount, "vehicle")}` : "";
  return (
    <FormDialog
      title={title}
      description={`This makes revision ${baseRevision + 1}${vehicles}. ${remark ?? ""}`}
      action={action}
      size="md"
      disabled={!preview || (fails && !acknowledgeFailures)}
      form={form}
      onSubmit={publish}
      onClose={onClose}
    >
      <Field name="note" label="Note" optional>
        <Input {...form.register("note")} placeholder={notePlaceholder} />
      </Field>
      {model.published && layout && (
        <LayoutChanges headings={[`Revision ${model.published.number}`, subject]} from={model.layout!} to={layout} />
      )}
      {failed && <Failed title="The layout could not be checked" error={failed.error!} onRetry={failed.refetch} />}
      {!failed && !preview && <Loading label="Checking" className="py-3" />}
      {preview && (
        <Problems
          {...preview}
          isAcknowledged={acknowledgeFailures}
          onAcknowledge={(isTicked) => setAcknowledged(isTicked ? preview.fingerprint : undefined)}
        />
      )}
    </FormDialog>
  );
}
