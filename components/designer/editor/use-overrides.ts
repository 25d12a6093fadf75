import equal from "fast-deep-equal";
import { useEffect, useRef, useState } from "react";
import { useStore } from "zustand";
import { useStaff } from "@/components/shell/staff";
import type { Layout } from "@/lib/api/contract/models";
import type { VehicleDetail } from "@/lib/api/contract/vehicles";
import { OFFSET_NAMES, type OffsetName, type OffsetOverrides } from "@/lib/vehicle/offsets";
import { changedParts } from "./layout-parts";
import { createLayoutStore, type Snapshot, type LayoutStore } from "./layout-store";

/** The overrides that differ from the saved ones, and the version of the vehicle on which they were begun. */
export interface Unsaved {
  overrides: Partial<OffsetOverrides>;
  version: number;
}

export interface Overriding {
  layoutStore: LayoutStore;
  hasChanges: boolean;
  unsaved: () => Unsaved;
  /** Says that the person knows of all changes up to this version. */
  setVersion: (version: number) => void;
  /** Goes back to the saved overrides, as a step that can be undone. */
  discard: () => void;
}

function snapshotOf(layout: Layout, overrides: OffsetOverrides): Snapshot {
  const overridden = OFFSET_NAMES.filter((name) => overrides[name]);
  const own = Object.fromEntries(overridden.map((name) => [name, overrides[name]]));
  return { layout: { ...layout, offsets: { ...layout.offsets, ...own } }, overridden };
}

function overridesIn({ layout, overridden }: Snapshot): OffsetOverrides {
  const entries = OFFSET_NAMES.map((name) => [name, overridden.includes(name) ? layout.offsets[name] : null]);
  return Object.fromEntries(entries);
}

function changesIn(snapshot: Snapshot, saved: OffsetOverrides): Partial<OffsetOverrides> {
  const own = overridesIn(snapshot);
  return Object.fromEntries(
    OFFSET_NAMES.filter((name) => !equal(own[name], saved[name])).map((name) => [name, own[name]]),
  );
}

/** The caller's work on a vehicle's overrides. The tab keeps what is not saved, for a return to the page. */
export function useOverrides(layout: Layout, vehicle: VehicleDetail, isEditable: boolean): Overriding {
  const saved = vehicle.overrides;
  const key = `motorpool.unsaved-overrides.${useStaff().id}.${vehicle.id}`;
  const [kept] = useState((): Unsaved | null => JSON.parse((isEditable && sessionStorage.getItem(key)) || "null"));
  const [layoutStore] = useState(() => createLayoutStore(snapshotOf(layout, { ...saved, ...kept?.overrides })));
  const hasChanges = useStore(layoutStore, ({ snapshot }) => !equal(overridesIn(snapshot), saved));
  const [version, setVersion] = useState(kept?.version ?? vehicle.version);
  if (!hasChanges && version < vehicle.version) setVersion(vehicle.version);

  // What others change meanwhile is followed, and is not Undo's to take back. Unsaved overrides stay on top of it.
  const known = useRef({ layout, saved });
  useEffect(() => {
    const { snapshot, adopt, replace } = layoutStore.getState();
    const [own, before] = [overridesIn(snapshot), known.current];
    known.current = { layout, saved };
    const isTouched = (name: OffsetName): boolean => !equal(own[name], before.saved[name]);
    const theirs = snapshotOf(layout, saved);
    const changed = [
      ...changedParts(before.layout, layout).filter((part) => part === "appearance" || !saved[part]),
      ...OFFSET_NAMES.filter((name) => !equal(saved[name], before.saved[name]) && !equal(saved[name], own[name])),
    ];
    adopt(changed, theirs.layout, theirs.overridden);
    const unsaved = OFFSET_NAMES.filter(isTouched).map((name) => [name, own[name]]);
    replace(snapshotOf(layout, { ...saved, ...Object.fromEntries(unsaved) }));
  }, [layoutStore, layout, saved]);

  useEffect(() => {
    function keep(): void {
      const overrides = changesIn(layoutStore.getState().snapshot, saved);
      if (equal(overrides, {})) sessionStorage.removeItem(key);
      else sessionStorage.setItem(key, JSON.stringify({ overrides, version } satisfies Unsaved));
    }
    keep();
    return layoutStore.subscribe(keep);
  }, [layoutStore, key, saved, version]);

  return {
    layoutStore,
    hasChanges,
    unsaved: () => ({ overrides: changesIn(layoutStore.getState().snapshot, saved), version }),
    setVersion,
    discard: () => layoutStore.getState().replace(snapshotOf(layout, saved)),
  };
}
