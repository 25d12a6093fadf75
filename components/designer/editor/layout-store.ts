import equal from "fast-deep-equal";
import { createStore, type StoreApi } from "zustand";
import type { Layout } from "@/lib/api/contract/models";
import type { Shape } from "@/lib/formats/model/shape";
import type { Calibration } from "@/lib/layout/calibration";
import type { Check } from "@/lib/layout/check";
import { checkLayout } from "@/lib/layout/checks";
import { geometryInGame, type VehicleGeometry } from "@/lib/layout/geometry";
import { OFFSET_NAMES, type OffsetName, type Offsets } from "@/lib/vehicle/offsets";
import { scaleOffsets, unscalePoint, withRootScale } from "@/lib/layout/scale";
import type { Appearance } from "@/lib/layout/schemas";
import { suggestLayout, type Hand } from "@/lib/layout/suggest";
import type { Vec3 } from "@/lib/space/vector";
import { withParts, type Part } from "./layout-parts";

const MAX_UNDO_STEPS = 500;

/** What undo goes back to. */
export interface Snapshot {
  layout: Layout;
  /** The offsets that a vehicle does not take from its model. */
  overridden: OffsetName[];
  /** What is out of date until the recalibrated mesh has been measured: the body, or the offsets as well. */
  pending?: "body" | "suggestion";
}

/** A mesh under one calibration, as the worker found it. */
export interface Measurement {
  shapeId: string;
  calibration: Calibration;
  geometry: VehicleGeometry;
  outline: Shape;
  triangles: number;
}

export interface LayoutState {
  snapshot: Snapshot;
  /** Where the figures stand: the offsets with the root's scale. */
  inGame: Offsets;
  past: Snapshot[];
  future: Snapshot[];
  hand: Hand;
  isDragging: boolean;
  measurement: Measurement | null;
  /** Null, and no checks, while the mesh is being measured. */
  geometry: VehicleGeometry | null;
  checks: Check[];

  /** With `continues`, the move joins the step before it, as the repeats of a held key do. */
  place(offsets: Partial<Offsets>, options?: { continues?: boolean }): void;
  /** Places an offset so that its figure stands at this point. */
  placeInGame(name: OffsetName, point: Vec3): void;
  /** All that is placed between the start and the end of a drag is one step. */
  setDragging(isDragging: boolean): void;
  /** Ends a vehicle's override. */
  inherit(name: OffsetName, from: Offsets): void;
  /** With `resuggest`, offsets that are still as they were suggested follow the new shape. */
  calibrate(calibration: Calibration, options?: { resuggest?: boolean; offsets?: Offsets }): void;
  reshape(appearance: Appearance, options?: { resuggest?: boolean }): void;
  /** Sets the root's scale, and returns whether that changed it. */
  rescale(scale: Vec3): boolean;
  replace(snapshot: Snapshot): void;
  /** Puts parts that someone else has changed into every step, past and future, so that Undo never takes them back. */
  adopt(parts: Part[], from: Layout, overridden?: OffsetName[]): void;
  undo(): void;
  redo(): void;
  receive(measurement: Measurement): void;
}

export type LayoutStore = StoreApi<LayoutState>;

export function isMeasured({ shapeId, calibration }: Appearance, measurement: Measurement | null): boolean {
  return measurement?.shapeId === shapeId && equal(measurement.calibration, calibration);
}

function geometryOf(
  { layout: { appearance }, pending }: Snapshot,
  measurement: Measurement | null,
): VehicleGeometry | null {
  if (!appearance.shapeId) return geometryInGame(appearance);
  if (!isMeasured(appearance, measurement)) return null;
  // A revision pins its body, which is fitted anew only when the calibration changes.
  const { body } = pending ? measurement!.geometry : appearance;
  return geometryInGame({ ...appearance, body }, measurement!.geometry);
}

/** Fills in what a step was waiting for, if it can, and checks it. */
function settle(
  snapshot: Snapshot,
  measurement: Measurement | null,
  hand: Hand,
): Pick<LayoutState, "snapshot" | "inGame" | "geometry" | "checks"> {
  const geometry = geometryOf(snapshot, measurement);
  const { appearance, offsets } = snapshot.layout;
  const inGame = scaleOffsets(offsets, appearance.scale);
  if (!geometry) return { snapshot, inGame, geometry, checks: [] };
  if (!snapshot.pending) return { snapshot, inGame, geometry, checks: checkLayout(geometry, offsets) };
  const layout = {
    appearance: appearance.shapeId ? { ...appearance, body: measurement!.geometry.body } : appearance,
    offsets: snapshot.pending === "suggestion" ? suggestLayout(geometry, hand).offsets : offsets,
  };
  return settle({ layout, overridden: snapshot.overridden }, measurement, hand);
}

function withoutRepeats(steps: Snapshot[], neighbour: Snapshot): Snapshot[] {
  return steps.filter((snapshot, index) => !equal(snapshot, steps[index - 1] ?? neighbour));
}

/** The layout being edited, with its history and its live checks. */
export function createLayoutStore(first: Snapshot): LayoutStore {
  return createStore<LayoutState>((set, get) => {
    let hasDragMoved = false;

    function show(snapshot: Snapshot, history?: Pick<LayoutState, "past" | "future">): void {
      set({ ...settle(snapshot, get().measurement, get().hand), ...history });
    }

    function commit(next: Snapshot, continues = false): void {
      const { snapshot, past } = get();
      if (equal(next, snapshot)) return;
      show(next, { past: continues || hasDragMoved ? past : [...past, snapshot].slice(-MAX_UNDO_STEPS), future: [] });
      hasDragMoved = get().isDragging;
    }

    function isAsSuggested(): boolean {
      const { snapshot, geometry, hand } = get();
      if (!geometry) return snapshot.pending === "suggestion";
      return equal(snapshot.layout.offsets, suggestLayout(geometry, hand).offsets);
    }

    return {
      ...settle(first, null, "left"),
      past: [],
      future: [],
      hand: "left",
      isDragging: false,
      measurement: null,

      place(moves, { continues } = {}) {
        const { layout, overridden, pending } = get().snapshot;
        const offsets = { ...layout.offsets, ...moves };
        const moved = OFFSET_NAMES.filter((name) => !equal(offsets[name], layout.offsets[name]));
        if (moved.length === 0) return;
        const next = {
          layout: { ...layout, offsets },
          overridden: OFFSET_NAMES.filter((name) => overridden.includes(name) || moved.includes(name)),
        };
        commit(pending ? { ...next, pending: "body" } : next, continues);
      },

      placeInGame(name, point) {
        const { snapshot, place } = get();
        place({ [name]: unscalePoint(point, snapshot.layout.appearance.scale) });
      },

      setDragging(isDragging) {
        hasDragMoved = false;
        set({ isDragging });
      },

      inherit(name, from) {
        const { layout, overridden } = get().snapshot;
        commit({
          layout: { ...layout, offsets: { ...layout.offsets, [name]: from[name] } },
          overridden: overridden.filter((other) => other !== name),
        });
      },

      calibrate(calibration, { resuggest, offsets } = {}) {
        const { snapshot } = get();
        if (equal(calibration, snapshot.layout.appearance.calibration)) return;
        commit({
          ...snapshot,
          layout: {
            appearance: { ...snapshot.layout.appearance, calibration },
            offsets: offsets ?? snapshot.layout.offsets,
          },
          pending: resuggest && isAsSuggested() ? "suggestion" : "body",
        });
      },

      reshape(appearance, { resuggest } = {}) {
        const { layout, overridden } = get().snapshot;
        const next: Snapshot = {
          layout: { ...layout, appearance },
          overridden,
          ...(appearance.shapeId && { pending: "body" }),
        };
        commit(resuggest && isAsSuggested() ? { ...next, pending: "suggestion" } : next);
      },

      rescale(scale) {
        const { snapshot } = get();
        commit({
          ...snapshot,
          layout: { ...snapshot.layout, appearance: withRootScale(snapshot.layout.appearance, scale) },
        });
        return get().snapshot !== snapshot;
      },

      replace: (snapshot) => commit(snapshot),

      adopt(parts, from, overridden = []) {
        const adopted = (snapshot: Snapshot): Snapshot => ({
          layout: withParts(snapshot.layout, parts, from),
          overridden: OFFSET_NAMES.filter((name) =>
            (parts.includes(name) ? overridden : snapshot.overridden).includes(name),
          ),
          ...(snapshot.pending && !parts.includes("appearance") && { pending: "body" }),
        });
        const { snapshot, past, future } = get();
        if (parts.length === 0) return;
        const now = adopted(snapshot);
        show(now, {
          past: withoutRepeats(past.map(adopted).toReversed(), now).toReversed(),
          future: withoutRepeats(future.map(adopted), now),
        });
      },

      undo() {
        const { snapshot, past, future, isDragging } = get();
        const previous = past.at(-1);
        if (previous && !isDragging) show(previous, { past: past.slice(0, -1), future: [snapshot, ...future] });
      },

      redo() {
        const { snapshot, past, future, isDragging } = get();
        const [next, ...later] = future;
        if (next && !isDragging) show(next, { past: [...past, snapshot], future: later });
      },

      receive: (measurement) => set({ measurement, ...settle(get().snapshot, measurement, get().hand) }),
    };
  });
}
