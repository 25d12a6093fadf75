import type { ReactElement } from "react";
import { Controller, useForm } from "react-hook-form";
import { Checkbox } from "@/components/ui/checkbox";
import type { Closable } from "@/components/ui/dialog-host";
import { FormDialog } from "@/components/ui/form-dialog";
import type { Layout, Model } from "@/lib/api/contract/models";
import type { Calibration } from "@/lib/layout/calibration";
import { useOpenedPrefabs } from "./opened-prefab";
import type { Brought } from "./read-files";
import { ShapeFields } from "./shape-fields";
import { useShapeSource } from "./use-shape-source";

interface ShapeDialogProps extends Closable {
  model: Model;
  files?: File[];
  /** Of the mesh that is being replaced, if there is one. */
  calibration?: Calibration;
  onLayout: (layout: Layout) => unknown;
}

/** Brings a shape for a model that exists. */
export function ShapeDialog({ model, files, calibration, onLayout, onClose }: ShapeDialogProps): ReactElement {
  const source = useShapeSource(files);
  const form = useForm({ defaultValues: { keeps: true } });
  const canKeep = calibration && source.brought?.layout.appearance.shapeId;

  async function accept({ layout, prefab }: Brought, keeps: boolean): Promise<void> {
    if (prefab) useOpenedPrefabs.setState({ [model.id]: prefab });
    const { appearance } = layout;
    const kept = canKeep && keeps && { ...calibration, hiddenParts: appearance.calibration.hiddenParts };
    await onLayout(kept ? { ...layout, appearance: { ...appearance, calibration: kept } } : layout);
  }

  return (
    <FormDialog
      title={`Bring a shape for ${model.name}`}
      description="It goes into your draft. No vehicle changes until you publish."
      action="Use this shape"
      size="md"
      disabled={!source.brought}
      onClose={onClose}
      form={form}
      onSubmit={({ keeps }) => accept(source.brought!, keeps)}
    >
      <ShapeFields source={source} />
      {canKeep && (
        <Controller
          control={form.control}
          name="keeps"
          render={({ field: { value, onChange } }) => (
            <Checkbox
              label="Keep the present size, axes and origin"
              hint="Right for a new export of the same model."
              checked={value}
              onChange={onChange}
            />
          )}
        />
      )}
    </FormDialog>
  );
}
