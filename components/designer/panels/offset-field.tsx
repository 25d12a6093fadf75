import { Crosshair, FlipVertical2, Undo2 } from "lucide-react";
import { useState, type ClipboardEvent, type ReactElement } from "react";
import { vectorText } from "@/components/designer/points";
import { POINT_NAMES } from "@/lib/vehicle/seats";
import { useEditor, useView, useLayout } from "@/components/designer/editor/editor-context";
import { readPasted } from "@/components/designer/editor/moves";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { CopyButton } from "@/components/ui/copy-button";
import { FieldError } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import { SEAT_LOOKS } from "@/components/ui/seat-badge";
import { readNumber } from "@/components/ui/typed-numbers";
import { VectorInput } from "@/components/ui/vector-input";
import { useWebGL } from "@/components/viewport/webgl";
import { mirrorSeat } from "@/lib/layout/occupant";
import type { OffsetName } from "@/lib/vehicle/offsets";
import { engineVector, PROPERTY_NAMES } from "@/lib/vehicle/vector-text";

/** Far past any vehicle, and well within what the API takes. */
export const COORDINATES = { min: -100_000, max: 100_000 };

export function OffsetField({ name }: { name: OffsetName }): ReactElement {
  const { layoutStore, view, isEditable, inherited } = useEditor();
  const offset = useLayout(({ snapshot }) => snapshot.layout.offsets[name]);
  const isSelected = useView(({ selected }) => selected === name);
  const snap = useView((state) => state.snap);
  const [refusal, setRefusal] = useState<{ problem: string; over: unknown }>();
  const { icon: Icon, className } = SEAT_LOOKS[POINT_NAMES[name]];
  const select = (): void => view.setState({ selected: name });

  function onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData.getData("text");
    if (readNumber(text) !== undefined || !isEditable) return;
    event.preventDefault();
    event.stopPropagation();
    const pasted = readPasted(text, name);
    setRefusal("problem" in pasted ? { ...pasted, over: offset } : undefined);
    if ("offsets" in pasted) layoutStore.getState().place(pasted.offsets);
  }

  return (
    <div
      onFocus={select}
      onPasteCapture={onPaste}
      className={cn(
        "-mx-2 flex flex-col gap-1 rounded-lg border px-2 pt-1 pb-2",
        isSelected ? "bg-sunken" : "border-transparent",
      )}
    >
      <div className="flex items-center">
        <button
          type="button"
          aria-pressed={isSelected}
          onClick={select}
          className="flex h-7 min-w-0 grow items-center gap-1.5 rounded text-xs font-medium"
        >
          <Icon className={cn("size-3.5!", className)} />
          {PROPERTY_NAMES[name]}
        </button>
        {isEditable && <PlacingButtons name={name} />}
        <CopyButton label={`Copy ${PROPERTY_NAMES[name]}`} text={engineVector(offset)} />
      </div>
      <VectorInput
        label={PROPERTY_NAMES[name]}
        value={offset}
        step={snap || 1}
        precision={3}
        disabled={!isEditable}
        onChange={(to) => layoutStore.getState().place({ [name]: to })}
        {...COORDINATES}
      />
      {refusal?.over === offset && <FieldError>{refusal.problem}</FieldError>}
      {inherited && <Inheritance name={name} />}
    </div>
  );
}

function PlacingButtons({ name }: { name: OffsetName }): ReactElement {
  const { layoutStore, view } = useEditor();
  const webGL = useWebGL();
  const geometry = useLayout((state) => state.geometry);
  const isPicking = useView((state) => state.isPicking && state.selected === name);

  function mirror(): void {
    const { inGame, placeInGame } = layoutStore.getState();
    placeInGame("passengerSeatOffset", mirrorSeat(geometry!, inGame.driverSeatOffset));
  }

  return (
    <>
      {name === "passengerSeatOffset" && (
        <IconButton size="sm" icon={FlipVertical2} label="Mirror the driver" disabled={!geometry} onClick={mirror} />
      )}
      {webGL && (
        <IconButton
          size="sm"
          icon={Crosshair}
          label={`Put the ${POINT_NAMES[name].toLowerCase()} on a surface`}
          shortcut="S"
          aria-pressed={isPicking}
          onClick={() => view.setState({ selected: name, isPicking: !isPicking })}
        />
      )}
    </>
  );
}

function Inheritance({ name }: { name: OffsetName }): ReactElement {
  const { layoutStore, model, inherited, isEditable } = useEditor();
  const isOverridden = useLayout(({ snapshot }) => snapshot.overridden.includes(name));
  return (
    <div className="-mb-1 flex min-h-7 items-center gap-2 text-xs text-muted">
      {isOverridden && <Badge tone="accent">Overridden</Badge>}
      <span className="min-w-0 grow truncate">
        {isOverridden ? `The model has ${vectorText(inherited![name])}` : `As on ${model.name}`}
      </span>
      {isOverridden && isEditable && (
        <IconButton
          size="sm"
          icon={Undo2}
          label={`Use the model's ${PROPERTY_NAMES[name]}`}
          onClick={() => layoutStore.getState().inherit(name, inherited!)}
        />
      )}
    </div>
  );
}
