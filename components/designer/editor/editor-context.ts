import { createContext, use } from "react";
import { useStore } from "zustand";
import { useOpenedPrefabs, type OpenedPrefab } from "@/components/designer/prefab/opened-prefab";
import type { ModelDetail } from "@/lib/api/contract/models";
import { boundsOfBody } from "@/lib/space/body";
import { boundsOfPoints, type Bounds } from "@/lib/space/box";
import { calibratedBounds } from "@/lib/layout/calibrate";
import type { Offsets } from "@/lib/vehicle/offsets";
import { multiply, ONE } from "@/lib/space/vector";
import type { ViewState, ViewStore } from "./view-store";
import type { LayoutState, LayoutStore } from "./layout-store";

export interface Editor {
  model: ModelDetail;
  layoutStore: LayoutStore;
  view: ViewStore;
  isEditable: boolean;
  /** The model's offsets, when it is one vehicle's overrides that are being edited. */
  inherited?: Offsets;
}

export const EditorContext = createContext<Editor | null>(null);

export function useEditor(): Editor {
  return use(EditorContext)!;
}

export function useLayout<Slice>(select: (state: LayoutState) => Slice): Slice {
  return useStore(useEditor().layoutStore, select);
}

export function useView<Slice>(select: (view: ViewState) => Slice): Slice {
  return useStore(useEditor().view, select);
}

/** As in the game, and of the mesh itself once it is known. The body that wraps it is a little larger, and lags behind a calibration. */
export function useShapeBounds(): Bounds {
  const { shapeId, calibration, body, scale = ONE } = useLayout(({ snapshot }) => snapshot.layout.appearance);
  const outline = useLayout(({ measurement }) => measurement?.shapeId === shapeId && measurement.outline);
  const { min, max } = outline ? calibratedBounds(outline, calibration) : boundsOfBody(body);
  return boundsOfPoints([multiply(min, scale), multiply(max, scale)]);
}

export function usePrefab(): OpenedPrefab | undefined {
  const { id } = useEditor().model;
  return useOpenedPrefabs((opened) => opened[id]);
}
