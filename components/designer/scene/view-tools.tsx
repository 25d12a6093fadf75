import { Blend, Boxes, LandPlot, Ruler, Scan, Slice } from "lucide-react";
import type { ReactElement } from "react";
import { useEditor, useShapeBounds, useView } from "@/components/designer/editor/editor-context";
import type { Cut } from "@/components/designer/editor/view-store";
import { IconButton } from "@/components/ui/icon-button";
import { Segmented } from "@/components/ui/segmented";
import { Slider } from "@/components/ui/slider";
import type { Bounds } from "@/lib/space/box";
import { inches } from "@/lib/layout/inches";

const VIEWS = [
  { value: "perspective", label: "Perspective" },
  { value: "top", label: "Top" },
  { value: "side", label: "Side" },
  { value: "front", label: "Front" },
  { value: "eyes", label: "Driver's eyes" },
] as const;

const TOGGLES = [
  { name: "seeThrough", label: "See-through body", icon: Blend, shortcut: "X" },
  { name: "showsDistances", label: "Distances", icon: Ruler, shortcut: "D" },
  { name: "showsExitMap", label: "Map of valid exits", icon: LandPlot, shortcut: "M" },
  { name: "showsBody", label: "Collision body", icon: Boxes, shortcut: undefined },
] as const;

const CUTS = [
  { value: "2", label: "Roof" },
  { value: "1", label: "Side" },
  { value: "0", label: "Nose" },
] as const;

/** Deep enough to open the cabin, and not so deep that the seats go. */
function firstCut({ min, max }: Bounds, axis: Cut["axis"]): Cut {
  return { axis, at: Math.round(min[axis] + (max[axis] - min[axis]) * 0.7) };
}

/** Floats over the top of the viewport. */
export function ViewTools(): ReactElement {
  const { view } = useEditor();
  const state = useView((state) => state);
  const bounds = useShapeBounds();
  const { cut } = state;
  return (
    <div className="pointer-events-none absolute inset-x-3 top-3 flex flex-wrap items-start justify-between gap-2">
      <div className="floating pointer-events-auto p-0.5 shadow-control">
        <Segmented
          label="View"
          size="sm"
          options={VIEWS}
          value={state.view}
          onChange={(next) => view.setState({ view: next })}
          className="flex"
        />
      </div>
      <div className="flex flex-col items-end gap-2">
        <div role="group" aria-label="Show" className="floating pointer-events-auto flex gap-0.5 p-0.5 shadow-control">
          <IconButton
            size="sm"
            icon={Slice}
            label="Section cut"
            aria-pressed={cut !== null}
            onClick={() => view.setState({ cut: cut ? null : firstCut(bounds, 2) })}
          />
          {TOGGLES.map(({ name, ...button }) => (
            <IconButton
              key={name}
              size="sm"
              aria-pressed={state[name]}
              onClick={() => view.setState({ [name]: !state[name] })}
              {...button}
            />
          ))}
          <IconButton
            size="sm"
            icon={Scan}
            label="Frame the vehicle"
            shortcut="F"
            onClick={() => view.setState({ framings: state.framings + 1 })}
          />
        </div>
        {cut && (
          <div className="floating pointer-events-auto flex w-48 flex-col gap-1.5 p-2 shadow-control">
            <Segmented
              label="Cut away"
              size="sm"
              options={CUTS}
              value={`${cut.axis}`}
              onChange={(axis) => view.setState({ cut: firstCut(bounds, Number(axis) as Cut["axis"]) })}
            />
            <div className="flex items-center gap-2">
              <Slider
                aria-label="Position of the cut"
                min={Math.floor(bounds.min[cut.axis])}
                max={Math.ceil(bounds.max[cut.axis])}
                value={cut.at}
                onChange={(at) => view.setState({ cut: { ...cut, at } })}
              />
              <output className="w-12 shrink-0 text-right text-xs text-muted">{inches(cut.at)}</output>
            </div>
          </div>
        )}
      </div>
    </div>
  );
}
