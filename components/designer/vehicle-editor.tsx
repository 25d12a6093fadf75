"use client";

import { useMemo, useState, type ReactElement } from "react";
import { useController, useForm } from "react-hook-form";
import { toast } from "sonner";
import { useMay } from "@/components/shell/staff";
import { Button, ButtonLink } from "@/components/ui/button";
import type { Closable } from "@/components/ui/dialog-host";
import { FormDialog } from "@/components/ui/form-dialog";
import { plateOf } from "@/components/ui/links";
import { pathTo } from "@/components/ui/paths";
import { useConflictNotice } from "@/components/ui/use-conflict-notice";
import { useLeaveWarning } from "@/components/ui/use-leave-warning";
import { api } from "@/lib/api/client";
import type { Layout, ModelDetail } from "@/lib/api/contract/models";
import type { VehicleDetail } from "@/lib/api/contract/vehicles";
import { editConflictOf } from "@/lib/api/errors";
import { faultsOf, worstVerdict } from "@/lib/layout/verdict";
import { OffsetChanges } from "./publish/layout-changes";
import { Problems } from "./publish/problems";
import { EditorContext, useEditor, useLayout } from "./editor/editor-context";
import { useOverrides, type Overriding } from "./editor/use-overrides";
import { createViewStore } from "./editor/view-store";
import { Banner, Workbench } from "./workbench";

interface VehicleEditorProps {
  model: ModelDetail;
  /** The model's published layout. */
  layout: Layout;
  vehicle: VehicleDetail;
}

/** One vehicle's overrides of its model's layout. They have no draft: saving them changes the vehicle. */
export function VehicleEditor({ model, layout, vehicle }: VehicleEditorProps): ReactElement {
  const isEditable = useMay("design") && !vehicle.removedAt;
  const overriding = useOverrides(layout, vehicle, isEditable);
  const { layoutStore, hasChanges, discard } = overriding;
  const [view] = useState(createViewStore);
  const inherited = layout.offsets;
  const editor = useMemo(
    () => ({ model, layoutStore, view, isEditable, inherited }),
    [model, layoutStore, view, isEditable, inherited],
  );
  const [isSaving, setIsSaving] = useState(false);
  const plate = plateOf(vehicle);
  useLeaveWarning(hasChanges, `The overrides of ${plate} are not saved. Leave anyway?`);

  return (
    <EditorContext value={editor}>
      <Workbench
        title={plate}
        parent={{ href: pathTo("model", model.id), label: model.name }}
        status={hasChanges && "Not saved"}
        actions={
          isEditable && (
            <>
              {hasChanges && <Button onClick={discard}>Discard</Button>}
              <Button variant="primary" disabled={!hasChanges} onClick={() => setIsSaving(true)}>
                Save overrides
              </Button>
            </>
          )
        }
        banner={
          <Banner
            tone="info"
            action={
              <ButtonLink size="sm" href={pathTo("vehicle", vehicle.id)}>
                Open the vehicle
              </ButtonLink>
            }
          >
            {plate} uses the layout of {model.name}. A point that is moved here is overridden for this vehicle alone.
          </Banner>
        }
      />
      {isSaving && <SaveDialog vehicle={vehicle} overriding={overriding} onClose={() => setIsSaving(false)} />}
    </EditorContext>
  );
}

interface SaveDialogProps extends Closable {
  vehicle: VehicleDetail;
  overriding: Overriding;
}

function SaveDialog({ vehicle, overriding: { unsaved, setVersion }, onClose }: SaveDialogProps): ReactElement {
  const { model, inherited } = useEditor();
  const snapshot = useLayout((state) => state.snapshot);
  const checks = useLayout((state) => state.checks);
  const form = useForm({ defaultValues: { acknowledgeFailures: false } });
  const { field: acknowledged } = useController({ control: form.control, name: "acknowledgeFailures" });
  const [conflict, setConflict] = useState<Error>();
  const { notice, isUnseen } = useConflictNotice(conflict);
  const verdict = worstVerdict(checks);
  const plate = plateOf(vehicle);

  async function save(): Promise<void> {
    const saved = await api.vehicles.updateOverrides({ id: vehicle.id, ...unsaved() }).catch((error: Error) => {
      const current = editConflictOf<VehicleDetail>(error)?.current;
      if (current) {
        setVersion(current.version);
        setConflict(error);
      }
      throw error;
    });
    setVersion(saved.version);
    toast.success(
      Object.values(saved.overrides).some(Boolean)
        ? `Saved the overrides of ${plate}.`
        : `${plate} follows ${model.name} again.`,
    );
  }

  return (
    <FormDialog
      title={`Save the overrides of ${plate}`}
      action="Save"
      size="md"
      disabled={isUnseen || checks.length === 0 || (verdict === "fail" && !acknowledged.value)}
      form={form}
      onSubmit={save}
      onClose={onClose}
    >
      <OffsetChanges headings={[model.name, plate]} from={inherited!} to={snapshot.layout.offsets} />
      <Problems
        verdict={verdict}
        problems={faultsOf(checks).map(({ message }) => message)}
        isAcknowledged={acknowledged.value}
        onAcknowledge={acknowledged.onChange}
      />
      {notice}
    </FormDialog>
  );
}
