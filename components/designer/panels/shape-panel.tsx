import { Replace } from "lucide-react";
import type { ReactElement } from "react";
import { BOX_SIDES } from "@/components/designer/import/shape-fields";
import { useEditor, useShapeBounds, useLayout } from "@/components/designer/editor/editor-context";
import { Button } from "@/components/ui/button";
import { count } from "@/components/ui/count";
import { Field } from "@/components/ui/field";
import { InspectorSection, Properties, Property } from "@/components/ui/inspector";
import { Notice } from "@/components/ui/notice";
import { Loading } from "@/components/ui/states";
import { VectorInput } from "@/components/ui/vector-input";
import { sizeOf, type Box } from "@/lib/space/box";
import { sizeWarning } from "@/lib/layout/calibrate";
import { sizeText } from "@/lib/layout/inches";
import { ONE, raise } from "@/lib/space/vector";
import { Origin, Parts, ScaleAndAxes } from "./calibration-fields";
import { COORDINATES } from "./offset-field";

export function ShapePanel({ onReplace }: { onReplace: () => void }): ReactElement {
  const { isEditable, layoutStore } = useEditor();
  const { shapeId, body, scale = ONE } = useLayout(({ snapshot }) => snapshot.layout.appearance);
  const mesh = useLayout(({ measurement }) => (measurement?.shapeId === shapeId ? measurement : null));
  const size = sizeOf(useShapeBounds());
  if (shapeId && !mesh) return <Loading label="Measuring the shape" />;

  const warning = sizeWarning(size);
  const replace = isEditable && (
    <Button variant="ghost" size="sm" icon={Replace} onClick={onReplace}>
      Replace
    </Button>
  );
  return (
    <fieldset disabled={!isEditable} className="min-w-0">
      <InspectorSection title={mesh ? "Mesh" : "Boxes"} actions={replace}>
        <Properties>
          <Property label="Size">{sizeText(size)}</Property>
          <Property label="Made of">
            {mesh ? count(mesh.triangles, "triangle") : count(body.boxes.length, "box", "boxes")}
          </Property>
          {mesh && (
            <Property label="Markers">{mesh.outline.markers.map(({ name }) => name).join(", ") || "None"}</Property>
          )}
        </Properties>
        {warning && <Notice tone="warning">{warning}</Notice>}
        <Field label="Root scale" hint="The prefab's. It stretches the vehicle and its offsets, but not its players.">
          <VectorInput
            label="Root scale"
            value={scale}
            onChange={(to) => to.includes(0) || layoutStore.getState().rescale(to)}
            min={-1000}
            max={1000}
          />
        </Field>
      </InspectorSection>
      {mesh ? (
        <>
          <ScaleAndAxes outline={mesh.outline} />
          <Origin outline={mesh.outline} />
          <Parts outline={mesh.outline} />
        </>
      ) : (
        body.boxes.map((box, index) => <BoxFields key={index} box={box} index={index} />)
      )}
    </fieldset>
  );
}

function BoxFields({ box, index }: { box: Box; index: number }): ReactElement {
  const { layoutStore, model } = useEditor();
  const title = `Box ${index + 1}`;

  function change(changed: Box): void {
    const { snapshot, reshape } = layoutStore.getState();
    const { appearance } = snapshot.layout;
    reshape(
      { ...appearance, body: { boxes: appearance.body.boxes.with(index, changed) } },
      { resuggest: !model.published },
    );
  }

  return (
    <InspectorSection title={title}>
      <Field label="Size">
        <VectorInput
          label={title}
          value={box.size}
          // It grows upwards, so that its underside stays on the ground.
          onChange={(size) => change({ size, center: raise(box.center, (size[2] - box.size[2]) / 2) })}
          {...BOX_SIDES}
        />
      </Field>
      <Field label="Centre">
        <VectorInput
          label={`${title} centre`}
          value={box.center}
          onChange={(center) => change({ ...box, center })}
          {...COORDINATES}
        />
      </Field>
    </InspectorSection>
  );
}
