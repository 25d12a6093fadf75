import type { ReactElement } from "react";
import { useForm } from "react-hook-form";
import { CheckboxField } from "@/components/ui/checkbox-field";
import type { Closable } from "@/components/ui/dialog-host";
import { FormDialog } from "@/components/ui/form-dialog";
import type { Layout, Model } from "@/lib/api/contract/models";
import { withRootScale } from "@/lib/layout/scale";
import type { Appearance } from "@/lib/layout/schemas";
import { keepPrefab } from "@/components/designer/prefab/opened-prefab";
import type { ImportedShape } from "./read-files";
import { ShapeFields } from "./shape-fields";
import { useShapeSource } from "./use-shape-source";

interface ShapeDialogProps extends Closable {
  model: Model;
  files?: File[];
  /** What is being replaced, if anything is. */
  present?: Appearance;
  onLayout: (layout: Layout) => unknown;
}

/** Imports a shape for a model that exists. */
export function ShapeDialog({ model, files, present, onLayout, onClose }: ShapeDialogProps): ReactElement {
  const source = useShapeSource(files);
  const { sizedBy, layout } = source.imported ?? {};
  // An FBX or OBJ has the engine's size, which a calibration made for another reading of it would spoil.
  const form = useForm({ values: { keeps: sizedBy === "designer" } });
  const canKeep = present?.shapeId && layout?.appearance.shapeId && sizedBy !== "project";

  async function accept({ layout, prefab }: ImportedShape, keeps: boolean): Promise<void> {
    if (prefab) keepPrefab(model.id, prefab);
    const appearance = withRootScale(layout.appearance, prefab?.scale ?? present?.scale);
    const kept = canKeep && keeps && { ...present.calibration, hiddenParts: appearance.calibration.hiddenParts };
    await onLayout({ ...layout, appearance: kept ? { ...appearance, calibration: kept } : appearance });
  }

  return (
    <FormDialog
      title={`Import a shape for ${model.name}`}
      description="It goes into your draft. No vehicle changes until you publish."
      action="Use this shape"
      size="md"
      disabled={!source.imported}
      onClose={onClose}
      form={form}
      onSubmit={({ keeps }) => accept(source.imported!, keeps)}
    >
      <ShapeFields source={source} />
      {canKeep && (
        <CheckboxField
          name="keeps"
          label="Keep the present size, axes and origin"
          hint="Right for a new export of the same model."
        />
      )}
    </FormDialog>
  );
}
