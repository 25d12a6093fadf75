"use client";

import { useMemo, useState, type ReactElement } from "react";
import { toast } from "sonner";
import { useMay } from "@/components/shell/staff";
import { Button, ButtonLink } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import type { Closable } from "@/components/ui/dialog-host";
import { plateOf } from "@/components/ui/links";
import { pathTo } from "@/components/ui/paths";
import { useLeaveWarning } from "@/components/ui/use-leave-warning";
import { api } from "@/lib/api/client";
import type { Layout, ModelDetail } from "@/lib/api/contract/models";
import type { VehicleDetail } from "@/lib/api/contract/vehicles";
import { faultsOf, worstVerdict } from "@/lib/layout/verdict";
import { OffsetChanges } from "./publish/layout-changes";
import { Problems } from "./publish/problems";
import { EditorContext, useEditor, useWork } from "./work/editor-context";
import { overridesIn, useOverrides } from "./work/use-overrides";
import { createViewStore } from "./work/view-store";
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
  const { work, hasChanges, discard } = useOverrides(layout, vehicle, isEditable);
  const [view] = useState(createViewStore);
  const inherited = layout.offsets;
  const editor = useMemo(
    () => ({ model, work, view, isEditable, inherited }),
    [model, work, view, isEditable, inherited],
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
      {isSaving && <SaveDialog vehicle={vehicle} onClose={() => setIsSaving(false)} />}
    </EditorContext>
  );
}

function SaveDialog({ vehicle, onClose }: Closable & { vehicle: VehicleDetail }): ReactElement {
  const { model, inherited } = useEditor();
  const step = useWork((work) => work.step);
  const checks = useWork((work) => work.checks);
  const [isAcknowledged, setAcknowledged] = useState(false);
  const verdict = worstVerdict(checks);
  const plate = plateOf(vehicle);

  async function save(): Promise<void> {
    await api.vehicles.setOverrides({ id: vehicle.id, overrides: overridesIn(step) });
    toast.success(
      step.overridden.length > 0 ? `Saved the overrides of ${plate}.` : `${plate} follows ${model.name} again.`,
    );
  }

  return (
    <Confirm
      title={`Save the overrides of ${plate}`}
      action="Save"
      size="md"
      disabled={checks.length === 0 || (verdict === "fail" && !isAcknowledged)}
      onConfirm={save}
      onClose={onClose}
    >
      <OffsetChanges headings={[model.name, plate]} from={inherited!} to={step.layout.offsets} />
      <Problems
        verdict={verdict}
        problems={faultsOf(checks).map(({ message }) => message)}
        isAcknowledged={isAcknowledged}
        onAcknowledge={setAcknowledged}
      />
    </Confirm>
  );
}
