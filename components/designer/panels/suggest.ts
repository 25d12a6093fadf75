import { toast } from "sonner";
import type { OpenedPrefab } from "@/components/designer/prefab/opened-prefab";
import { withMarkersOf } from "@/components/designer/import/read-files";
import { POINT_NAMES } from "@/lib/vehicle/seats";
import type { LayoutStore } from "@/components/designer/editor/layout-store";
import { OFFSET_NAMES } from "@/lib/vehicle/offsets";
import { suggestLayout } from "@/lib/layout/suggest";

/** Places a suggested layout, and says what it went by. */
export function suggest(layoutStore: LayoutStore, prefab: OpenedPrefab | undefined): void {
  const { geometry, hand, place } = layoutStore.getState();
  if (!geometry) return;
  const { offsets, sources } = suggestLayout(withMarkersOf(prefab, geometry), hand);
  place(offsets);
  const marked = OFFSET_NAMES.filter((name) => sources[name] === "marker").map((name) => POINT_NAMES[name]);
  const file = prefab?.markers.length ? prefab.fileName : "the model";
  if (marked.length === 0) toast("Suggested a layout from the vehicle's shape.");
  else if (marked.length === OFFSET_NAMES.length) toast(`Suggested a layout from the markers in ${file}.`);
  else
    toast(`Took the ${marked.join(" and the ").toLowerCase()} from markers in ${file}, and the rest from the shape.`);
}
