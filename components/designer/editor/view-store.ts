import { createStore, type StoreApi } from "zustand";
import type { View } from "@/components/viewport/orbit-camera";
import type { OffsetName } from "@/lib/vehicle/offsets";
import type { Vec3 } from "@/lib/space/vector";

/** All of the vehicle that is beyond `at`, along an axis, is cut away. */
export interface Cut {
  axis: 0 | 1 | 2;
  at: number;
}

/** How the layout is looked at and handled. None of it is saved or undone. */
export interface ViewState {
  view: View | "eyes";
  /** Counts requests to frame the vehicle again. */
  framings: number;
  seeThrough: boolean;
  cut: Cut | null;
  showsDistances: boolean;
  showsExitMap: boolean;
  showsBody: boolean;
  /** The grid's step in inches; 0 for none. */
  snap: number;
  selected: OffsetName;
  /** Whether a click puts the selected point on a surface. */
  isPicking: boolean;
  /** Where a point would go, shown as a faint figure. */
  preview: { name: OffsetName; position: Vec3 } | null;
  /** The vehicle's axes that are nearest to right and up on the screen, for the arrow keys. */
  screenAxes: { right: Vec3; up: Vec3 };
}

export type ViewStore = StoreApi<ViewState>;

export function createViewStore(): ViewStore {
  return createStore<ViewState>(() => ({
    view: "perspective",
    framings: 0,
    seeThrough: false,
    cut: null,
    showsDistances: false,
    showsExitMap: false,
    showsBody: false,
    snap: 0,
    selected: "driverSeatOffset",
    isPicking: false,
    preview: null,
    screenAxes: { right: [-1, 0, 0], up: [0, -1, 0] },
  }));
}
