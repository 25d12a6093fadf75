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

const MOST_STEPS = 500;

/** What undo goes back to. */
export interface Step {
  layout: Layout;
  /** The offsets that a vehicle does not take from its model. */
  overridden: OffsetName[];
  /** What is out of date until the recalibrated mesh has been measured: the body, or the offsets as well. */
  awaits?: "body" | "suggestion";
}

/** A mesh under one calibration, as the worker found it. */
export interface Measurement {
  shapeId: string;
  calibration: Calibration;
  geometry: VehicleGeometry;
  outline: Shape;
  triangles: number;
}

export interface Work {
  step: Step;
  /** Where the figures stand: the offsets with the root's scale. */
  inGame: Offsets;
  past: Step[];
  future: Step[];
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
  replace(step: Step): void;
  /** Puts parts that someone else has changed into every step, past and future, so that Undo never takes them back. */
  adopt(parts: Part[], from: Layout, overridden?: OffsetName[]): void;
  undo(): void;
  redo(): void;
  receive(measurement: Measurement): void;
}

export type WorkStore = StoreApi<Work>;

export function isMeasured({ shapeId, calibration }: Appearance, measurement: Measurement | null): boolean {
  return measurement?.shapeId === shapeId && equal(measurement.calibration, calibration);
}

function geometryOf({ layout: { appearance }, awaits }: Step, measurement: Measurement | null): VehicleGeometry | null {
  if (!appearance.shapeId) return geometryInGame(appearance);
  if (!isMeasured(appearance, measurement)) return null;
  // A revision pins its body, which is fitted anew only when the calibration changes.
  const { body } = awaits ? measurement!.geometry : appearance;
  return geometryInGame({ ...appearance, body }, measurement!.geometry);
}

/** Fills in what a step was waiting for, if it can, and checks it. */
function settle(
  step: Step,
  measurement: Measurement | null,
  hand: Hand,
): Pick<Work, "step" | "inGame" | "geometry" | "checks"> {
  const geometry = geometryOf(step, measurement);
  const { appearance, offsets } = step.layout;
  const inGame = scaleOffsets(offsets, appearance.scale);
  if (!geometry) return { step, inGame, geometry, checks: [] };
  if (!step.awaits) return { step, inGame, geometry, checks: checkLayout(geometry, offsets) };
  const layout = {
    appearance: appearance.shapeId ? { ...appearance, body: measurement!.geometry.body } : appearance,
    offsets: step.awaits === "suggestion" ? suggestLayout(geometry, hand).offsets : offsets,
  };
  return settle({ layout, overridden: step.overridden }, measurement, hand);
}

function withoutRepeats(steps: Step[], neighbour: Step): Step[] {
  return steps.filter((step, index) => !equal(step, steps[index - 1] ?? neighbour));
}

/** The layout being edited, with its history and its live checks. */
export function createWorkStore(first: Step): WorkStore {
  return createStore<Work>((set, get) => {
    let hasDragMoved = false;

    function show(step: Step, history?: Pick<Work, "past" | "future">): void {
      set({ ...settle(step, get().measurement, get().hand), ...history });
    }

    function commit(next: Step, continues = false): void {
      const { step, past } = get();
      if (equal(next, step)) return;
      show(next, { past: continues || hasDragMoved ? past : [...past, step].slice(-MOST_STEPS), future: [] });
      hasDragMoved = get().isDragging;
    }

    function isAsSuggested(): boolean {
      const { step, geometry, hand } = get();
      if (!geometry) return step.awaits === "suggestion";
      return equal(step.layout.offsets, suggestLayout(geometry, hand).offsets);
    }

    return {
      ...settle(first, null, "left"),
      past: [],
      future: [],
      hand: "left",
      isDragging: false,
      measurement: null,

      place(moves, { continues } = {}) {
        const { layout, overridden, awaits } = get().step;
        const offsets = { ...layout.offsets, ...moves };
        const moved = OFFSET_NAMES.filter((name) => !equal(offsets[name], layout.offsets[name]));
        if (moved.length === 0) return;
        const next = {
          layout: { ...layout, offsets },
          overridden: OFFSET_NAMES.filter((name) => overridden.includes(name) || moved.includes(name)),
        };
        commit(awaits ? { ...next, awaits: "body" } : next, continues);
      },

      placeInGame(name, point) {
        const { step, place } = get();
        place({ [name]: unscalePoint(point, step.layout.appearance.scale) });
      },

      setDragging(isDragging) {
        hasDragMoved = false;
        set({ isDragging });
      },

      inherit(name, from) {
        const { layout, overridden } = get().step;
        commit({
          layout: { ...layout, offsets: { ...layout.offsets, [name]: from[name] } },
          overridden: overridden.filter((other) => other !== name),
        });
      },

      calibrate(calibration, { resuggest, offsets } = {}) {
        const { step } = get();
        if (equal(calibration, step.layout.appearance.calibration)) return;
        commit({
          ...step,
          layout: { appearance: { ...step.layout.appearance, calibration }, offsets: offsets ?? step.layout.offsets },
          awaits: resuggest && isAsSuggested() ? "suggestion" : "body",
        });
      },

      reshape(appearance, { resuggest } = {}) {
        const { layout, overridden } = get().step;
        const next: Step = {
          layout: { ...layout, appearance },
          overridden,
          ...(appearance.shapeId && { awaits: "body" }),
        };
        commit(resuggest && isAsSuggested() ? { ...next, awaits: "suggestion" } : next);
      },

      rescale(scale) {
        const { step } = get();
        commit({ ...step, layout: { ...step.layout, appearance: withRootScale(step.layout.appearance, scale) } });
        return get().step !== step;
      },

      replace: (step) => commit(step),

      adopt(parts, from, overridden = []) {
        const adopted = (step: Step): Step => ({
          layout: withParts(step.layout, parts, from),
          overridden: OFFSET_NAMES.filter((name) =>
            (parts.includes(name) ? overridden : step.overridden).includes(name),
          ),
          ...(step.awaits && !parts.includes("appearance") && { awaits: "body" }),
        });
        const { step, past, future } = get();
        if (parts.length === 0) return;
        const now = adopted(step);
        show(now, {
          past: withoutRepeats(past.map(adopted).toReversed(), now).toReversed(),
          future: withoutRepeats(future.map(adopted), now),
        });
      },

      undo() {
        const { step, past, future, isDragging } = get();
        const previous = past.at(-1);
        if (previous && !isDragging) show(previous, { past: past.slice(0, -1), future: [step, ...future] });
      },

      redo() {
        const { step, past, future, isDragging } = get();
        const [next, ...later] = future;
        if (next && !isDragging) show(next, { past: [...past, step], future: later });
      },

      receive: (measurement) => set({ measurement, ...settle(get().step, measurement, get().hand) }),
    };
  });
}
