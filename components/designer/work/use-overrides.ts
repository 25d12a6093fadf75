import equal from "fast-deep-equal";
import { useEffect, useRef, useState } from "react";
import { useStore } from "zustand";
import { useStaff } from "@/components/shell/staff";
import type { Layout } from "@/lib/api/contract/models";
import type { VehicleDetail } from "@/lib/api/contract/vehicles";
import { OFFSET_NAMES, type OffsetName, type OffsetOverrides } from "@/lib/layout/offsets";
import { changedParts } from "./layout-parts";
import { createWorkStore, type Step, type WorkStore } from "./work-store";

export interface Overriding {
  work: WorkStore;
  hasChanges: boolean;
  /** Goes back to the saved overrides, as a step that can be undone. */
  discard: () => void;
}

function stepOf(layout: Layout, overrides: OffsetOverrides): Step {
  const overridden = OFFSET_NAMES.filter((name) => overrides[name]);
  const own = Object.fromEntries(overridden.map((name) => [name, overrides[name]]));
  return { layout: { ...layout, offsets: { ...layout.offsets, ...own } }, overridden };
}

export function overridesIn({ layout, overridden }: Step): OffsetOverrides {
  const entries = OFFSET_NAMES.map((name) => [name, overridden.includes(name) ? layout.offsets[name] : null]);
  return Object.fromEntries(entries);
}

/** The caller's work on a vehicle's overrides. The tab keeps what is not saved, because Back cannot be asked about. */
export function useOverrides(layout: Layout, { id, overrides: saved }: VehicleDetail, isEditable: boolean): Overriding {
  const key = `motorpool.overrides.${useStaff().id}.${id}`;
  const [work] = useState(() => {
    const kept = isEditable && sessionStorage.getItem(key);
    return createWorkStore(stepOf(layout, kept ? JSON.parse(kept) : saved));
  });

  // What others change meanwhile is followed, and is not Undo's to take back. Unsaved overrides stay on top of it.
  const known = useRef({ layout, saved });
  useEffect(() => {
    const { step, adopt, replace } = work.getState();
    const [own, before] = [overridesIn(step), known.current];
    known.current = { layout, saved };
    const isTouched = (name: OffsetName): boolean => !equal(own[name], before.saved[name]);
    const theirs = stepOf(layout, saved);
    const changed = [
      ...changedParts(before.layout, layout).filter((part) => part === "appearance" || !saved[part]),
      ...OFFSET_NAMES.filter((name) => !equal(saved[name], before.saved[name]) && !equal(saved[name], own[name])),
    ];
    adopt(changed, theirs.layout, theirs.overridden);
    const unsaved = OFFSET_NAMES.filter(isTouched).map((name) => [name, own[name]]);
    replace(stepOf(layout, { ...saved, ...Object.fromEntries(unsaved) }));
  }, [work, layout, saved]);

  useEffect(() => {
    function keep(): void {
      const own = overridesIn(work.getState().step);
      if (equal(own, saved)) sessionStorage.removeItem(key);
      else sessionStorage.setItem(key, JSON.stringify(own));
    }
    keep();
    return work.subscribe(keep);
  }, [work, key, saved]);

  return {
    work,
    hasChanges: useStore(work, ({ step }) => !equal(overridesIn(step), saved)),
    discard: () => work.getState().replace(stepOf(layout, saved)),
  };
}
