import type { ReactElement } from "react";
import type { Closable } from "@/components/ui/dialog-host";
import { FormDialog } from "@/components/ui/form-dialog";
import type { Layout, Model } from "@/lib/api/contract/models";
import { useOpenedPrefabs } from "./opened-prefab";
import type { Brought } from "./read-files";
import { ShapeFields } from "./shape-fields";
import { useShapeSource } from "./use-shape-source";

interface ShapeDialogProps extends Closable {
  model: Model;
  files?: File[];
  onLayout: (layout: Layout) => unknown;
}

/** Brings a shape for a model that exists. */
export function ShapeDialog({ model, files, onLayout, onClose }: ShapeDialogProps): ReactElement {
  const source = useShapeSource(files);

  async function accept({ layout, prefab }: Brought): Promise<void> {
    if (prefab) useOpenedPrefabs.setState({ [model.id]: prefab });
    await onLayout(layout);
  }

  return (
    <FormDialog
      title={`Bring a shape for ${model.name}`}
      description="It goes into your draft. No vehicle changes until you publish."
      action="Use this shape"
      size="md"
      disabled={!source.brought}
      onClose={onClose}
      onSubmit={() => accept(source.brought!)}
    >
      <ShapeFields source={source} />
    </FormDialog>
  );
}
