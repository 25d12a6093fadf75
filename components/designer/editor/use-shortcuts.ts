import { useEffect } from "react";
import { toast } from "sonner";
import { isTaken, usePageKeys } from "@/components/ui/use-page-keys";
import { OFFSET_NAMES } from "@/lib/vehicle/offsets";
import { times, type Vec3 } from "@/lib/space/vector";
import type { Editor } from "./editor-context";
import { nudged, readPasted } from "./moves";
import type { ViewState } from "./view-store";

const VIEW_KEYS: Record<string, (state: ViewState) => Partial<ViewState>> = {
  ...Object.fromEntries(OFFSET_NAMES.map((selected, index) => [index + 1, () => ({ selected })])),
  f: ({ framings }) => ({ framings: framings + 1 }),
  x: ({ seeThrough }) => ({ seeThrough: !seeThrough }),
  d: ({ showsDistances }) => ({ showsDistances: !showsDistances }),
  m: ({ showsExitMap }) => ({ showsExitMap: !showsExitMap }),
  escape: () => ({ isPicking: false, preview: null }),
};

function directionOf(key: string, { right, up }: ViewState["screenAxes"]): Vec3 | undefined {
  const directions: Record<string, Vec3> = {
    ArrowRight: right,
    ArrowLeft: times(right, -1),
    ArrowUp: up,
    ArrowDown: times(up, -1),
    PageUp: [0, 0, 1],
    PageDown: [0, 0, -1],
  };
  return directions[key];
}

/** A number that has not been entered yet is the field's own to undo. */
function isBeingTyped({ target }: Event): boolean {
  return target instanceof HTMLInputElement && target.ariaValueNow !== null && target.ariaValueNow !== target.value;
}

/** The editor's keys, and pasting. `isPlacing` says whether the points are there to be moved. */
export function useShortcuts({ layoutStore, view, isEditable }: Editor, isPlacing: boolean): void {
  const mayPlace = isEditable && isPlacing;

  usePageKeys((event) => {
    const { undo, redo, place, snapshot } = layoutStore.getState();
    const state = view.getState();
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      return isEditable && !isBeingTyped(event) ? { z: event.shiftKey ? redo : undo, y: redo }[key] : undefined;
    }
    const direction = directionOf(event.key, state.screenAxes);
    if (direction && mayPlace) {
      const factor = event.shiftKey ? 10 : event.altKey ? 0.1 : 1;
      const to = nudged(snapshot.layout.offsets[state.selected], direction, state.snap, factor);
      return () => place({ [state.selected]: to }, { continues: event.repeat });
    }
    if (event.altKey) return;
    if (key === "s" && mayPlace) return () => view.setState({ isPicking: !state.isPicking, preview: null });
    return VIEW_KEYS[key] && (() => view.setState(VIEW_KEYS[key]!));
  });

  useEffect(() => {
    if (!mayPlace) return;
    function onPaste(event: ClipboardEvent): void {
      const text = event.clipboardData?.getData("text");
      if (!text || isTaken(event)) return;
      const pasted = readPasted(text, view.getState().selected);
      if ("problem" in pasted) toast.error(pasted.problem);
      else layoutStore.getState().place(pasted.offsets);
    }
    window.addEventListener("paste", onPaste);
    return () => window.removeEventListener("paste", onPaste);
  }, [layoutStore, view, mayPlace]);
}
