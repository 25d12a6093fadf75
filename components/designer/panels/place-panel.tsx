import { WandSparkles } from "lucide-react";
import type { ReactElement } from "react";
import { FailedExitList } from "@/components/designer/exits/exit-list";
import { useTab } from "@/components/designer/tabs";
import { useEditor, usePrefab, useShapeBounds, useView, useLayout } from "@/components/designer/editor/editor-context";
import { Button } from "@/components/ui/button";
import { InspectorSection } from "@/components/ui/inspector";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { sizeOf } from "@/lib/space/box";
import { sizeWarning } from "@/lib/layout/calibrate";
import { isSameShape } from "@/lib/layout/differences";
import { OFFSET_NAMES } from "@/lib/vehicle/offsets";
import { CheckList } from "./check-list";
import { OffsetField } from "./offset-field";
import { suggest } from "./suggest";

const HANDS = [
  { value: "left", label: "Left-hand drive" },
  { value: "right", label: "Right-hand drive" },
] as const;

const GRIDS = [0, 0.5, 1, 2, 4, 8].map((step) => ({
  value: `${step}`,
  label: step ? `Snap to ${step} in` : "No snap",
}));

export function PlacePanel(): ReactElement {
  const { view, isEditable, inherited } = useEditor();
  const snap = useView((state) => state.snap);
  const grid = isEditable && (
    <Select
      aria-label="Grid"
      options={GRIDS}
      value={`${snap}`}
      onChange={(step) => view.setState({ snap: Number(step) })}
      className="mr-1.5"
    />
  );
  return (
    <>
      <InspectorSection title="Offsets, in inches" actions={grid} className="gap-1">
        {!inherited && <SizeNotice />}
        {OFFSET_NAMES.map((name) => (
          <OffsetField key={name} name={name} />
        ))}
        {isEditable && <Suggesting />}
      </InspectorSection>
      <FailedExitList />
      <CheckList />
    </>
  );
}

function SizeNotice(): ReactElement | null {
  const [, setTab] = useTab();
  const { model } = useEditor();
  const appearance = useLayout(({ snapshot }) => snapshot.layout.appearance);
  const warning = sizeWarning(sizeOf(useShapeBounds()));
  const built = model.prefab?.appearance;
  // What the project builds is what the game has, however unlike a car.
  if (!warning || (built && isSameShape(appearance, built))) return null;
  return (
    <Notice tone="warning" className="my-1.5">
      {warning}{" "}
      <button type="button" className="link" onClick={() => setTab("shape")}>
        Calibrate it
      </button>
    </Notice>
  );
}

function Suggesting(): ReactElement {
  const { layoutStore } = useEditor();
  const prefab = usePrefab();
  const hand = useLayout((state) => state.hand);
  const isMeasured = useLayout(({ geometry }) => geometry !== null);
  return (
    <div className="mt-1.5 grid grid-cols-2 gap-1.5">
      <Button icon={WandSparkles} disabled={!isMeasured} onClick={() => suggest(layoutStore, prefab)}>
        Suggest a layout
      </Button>
      <Select
        aria-label="Driver's side"
        options={HANDS}
        value={hand}
        onChange={(hand) => layoutStore.setState({ hand })}
      />
    </div>
  );
}
