import { RotateCw } from "lucide-react";
import { useState, type ReactElement } from "react";
import { quarterTurned, withAxes, withUp } from "@/components/designer/editor/axes";
import { useEditor, useLayout } from "@/components/designer/editor/editor-context";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { count } from "@/components/ui/count";
import { Field } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import { InspectorSection } from "@/components/ui/inspector";
import { NumberInput } from "@/components/ui/number-input";
import { Select } from "@/components/ui/select";
import { VectorInput } from "@/components/ui/vector-input";
import { METRES_PER_INCH, type Shape } from "@/lib/formats/model/shape";
import { sizeOf } from "@/lib/space/box";
import { calibratedBounds, UNITS, withLength, withOriginOnGround, withScale } from "@/lib/layout/calibrate";
import { AXES, type Calibration } from "@/lib/layout/calibration";
import { OFFSET_NAMES, type Offsets } from "@/lib/vehicle/offsets";
import { add, rounded, subtract, ZERO } from "@/lib/space/vector";
import { COORDINATES } from "./offset-field";

const AXIS_OPTIONS = AXES.map((value) => ({ value, label: value.toUpperCase().replace("-", "−") }));

type Calibrate = (calibration: Calibration, offsets?: Offsets) => void;

function useCalibration(): [Calibration, Calibrate] {
  const { layoutStore, model } = useEditor();
  return [
    useLayout(({ snapshot }) => snapshot.layout.appearance.calibration),
    // Published offsets are in the game, so they never move unasked.
    (calibration, offsets) => layoutStore.getState().calibrate(calibration, { resuggest: !model.published, offsets }),
  ];
}

export function ScaleAndAxes({ outline }: { outline: Shape }): ReactElement {
  const [calibration, calibrate] = useCalibration();
  const { up, forward, scale } = calibration;
  const readAs = outline.isInInches ? METRES_PER_INCH : 1;
  const units = UNITS.map(({ label, scale }) => ({ value: `${scale / readAs}`, label }));
  const isUnit = units.some(({ value }) => value === `${scale}`);
  const ownScale = { value: `${scale}`, label: `${Number((scale * readAs).toPrecision(3))} m`, disabled: true };
  return (
    <InspectorSection title="Size and axes">
      <div className="grid grid-cols-2 gap-1.5">
        <Field label="True length">
          <NumberInput
            unit="in"
            min={1}
            max={10_000}
            precision={1}
            value={sizeOf(calibratedBounds(outline, calibration))[0]}
            onChange={(length) => calibrate(withLength(outline, calibration, length))}
          />
        </Field>
        <Field label="Unit of the file">
          <Select
            options={isUnit ? units : [...units, ownScale]}
            value={`${scale}`}
            onChange={(unit) => calibrate(withScale(calibration, Number(unit)))}
          />
        </Field>
      </div>
      <div className="grid grid-cols-2 gap-1.5">
        <Field label="Up">
          <Select options={AXIS_OPTIONS} value={up} onChange={(axis) => calibrate(withUp(calibration, axis))} />
        </Field>
        <Field label="Forward">
          <div className="flex gap-1.5">
            <Select
              options={AXIS_OPTIONS.filter(({ value }) => value[1] !== up[1])}
              value={forward}
              onChange={(axis) => calibrate(withAxes(calibration, { up, forward: axis }))}
              className="grow"
            />
            <IconButton
              variant="secondary"
              icon={RotateCw}
              label="Turn by a quarter"
              onClick={() => calibrate(quarterTurned(calibration))}
            />
          </div>
        </Field>
      </div>
    </InspectorSection>
  );
}

export function Origin({ outline }: { outline: Shape }): ReactElement {
  const { layoutStore } = useEditor();
  const [calibration, calibrate] = useCalibration();
  const [carries, setCarries] = useState(true);
  const isMoved = calibration.origin.some((inches) => inches !== 0);

  function moveTo(origin: Calibration["origin"]): void {
    const offsets = { ...layoutStore.getState().snapshot.layout.offsets };
    const shift = subtract(calibration.origin, origin);
    if (carries) for (const name of OFFSET_NAMES) offsets[name] = rounded(add(offsets[name], shift));
    calibrate({ ...calibration, origin }, offsets);
  }

  return (
    <InspectorSection title="Origin">
      <p className={isMoved ? "text-xs text-warning" : "text-xs text-muted"}>
        {isMoved ? "Moved from where the file has it." : "Where the file has it."} Offsets match the game only if its
        model has the same origin.
      </p>
      <VectorInput label="Origin" value={calibration.origin} onChange={moveTo} {...COORDINATES} />
      <div className="grid grid-cols-2 gap-1.5">
        <Button size="sm" onClick={() => moveTo(withOriginOnGround(outline, calibration).origin)}>
          Centre on the ground
        </Button>
        <Button size="sm" disabled={!isMoved} onClick={() => moveTo(ZERO)}>
          Back to the file's
        </Button>
      </div>
      <Checkbox label="Keep the figures where they are in the vehicle" checked={carries} onChange={setCarries} />
    </InspectorSection>
  );
}

export function Parts({ outline }: { outline: Shape }): ReactElement {
  const parts = outline.parts.filter((part) => !part.collider);
  const colliders = outline.parts.length - parts.length;
  const [calibration, calibrate] = useCalibration();
  const hidden = new Set(calibration.hiddenParts);
  const shownCount = parts.filter(({ name }) => !hidden.has(name)).length;

  function show(part: string, isShown: boolean): void {
    const hiddenParts = outline.parts
      .map(({ name }) => name)
      .filter((name) => (name === part ? !isShown : hidden.has(name)));
    calibrate({ ...calibration, hiddenParts });
  }

  return (
    <InspectorSection title="Parts">
      <p className="text-xs text-muted">
        {shownCount} of {parts.length} shown. A hidden part is neither drawn nor checked.
        {colliders > 0 && ` Exits are tested against ${count(colliders, "collider")}, as in the game.`}
      </p>
      <ul className="flex flex-col gap-1.5">
        {parts.map(({ name, helper }) => (
          <li key={name} className="flex justify-between gap-2 wrap-anywhere">
            <Checkbox
              label={name}
              checked={!hidden.has(name)}
              disabled={shownCount === 1 && !hidden.has(name)}
              onChange={(isShown) => show(name, isShown)}
            />
            {helper && <span className="shrink-0 text-xs/5 text-faint">Collision mesh</span>}
          </li>
        ))}
      </ul>
    </InspectorSection>
  );
}
