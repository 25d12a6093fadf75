import equal from "fast-deep-equal";
import { createStore, type StoreApi } from "zustand";
import { changedParts, differences, withParts, type Part } from "@/components/designer/editor/layout-parts";
import { createLayoutStore, type LayoutState, type LayoutStore } from "@/components/designer/editor/layout-store";
import type { Draft, Layout, ModelDetail } from "@/lib/api/contract/models";
import { worstVerdict } from "@/lib/layout/verdict";
import type { DraftKeeper } from "./draft-keeper";

/** What a draft is a change of. The layout is null if it is not known, or there never was one. */
interface Base {
  revision: number;
  layout: Layout | null;
}

/** A layout that has been made from the same start as the one in the editor. */
export interface Conflict {
  source: "revision" | "tab";
  start: Layout | null;
  theirs: Layout;
  /** What the draft is a change of once the two are joined. */
  base: Base;
}

export interface DraftState {
  layoutStore: LayoutStore;
  base: Base;
  conflict: Conflict | null;

  /** Nothing is saved until this allows it. */
  setSaving(maySave: boolean): void;
  /** Takes in the model as the server has it now. */
  receive(model: ModelDetail): void;
  /** Takes in the layout of the revision that the draft began from. */
  receiveBase(base: Base): void;
  /** Ends the conflict with their layout, but for these parts of the editor's. */
  resolve(kept: Part[]): void;
  /** Drops the draft for the model's present layout, as a step that can be undone. */
  discard(): void;
  /** Runs a call that makes a revision, once no save is under way, and goes on from that revision. */
  publishing(call: () => Promise<ModelDetail>): Promise<ModelDetail>;
}

function baseOf({ published, layout, startingLayout }: ModelDetail): Base {
  return { revision: published?.number ?? 0, layout: layout ?? startingLayout };
}

export function isUnsettled({ snapshot, isDragging }: LayoutState): boolean {
  return isDragging || snapshot.pending !== undefined;
}

/** Someone's work on a model's layout: it saves itself, and takes in new revisions and what their other tabs save. */
export function createDraftStore(model: ModelDetail, keeper: DraftKeeper): StoreApi<DraftState> {
  return createStore<DraftState>((set, get) => {
    let present = baseOf(model);
    let verdict = keeper.wanted?.verdict ?? null;
    let maySave = false;
    /** While the layout and its base change together, or a revision of one's own is on its way. */
    let isPaused = false;

    const layoutStore = createLayoutStore({
      layout: keeper.wanted?.layout ?? present.layout ?? model.draft!.layout,
      overridden: [],
    });
    const mine = (): Layout => layoutStore.getState().snapshot.layout;
    const show = (layout: Layout): void => layoutStore.getState().replace({ layout, overridden: [] });

    function baseAt(revision: number): Base {
      return revision === present.revision ? present : { revision, layout: null };
    }

    function currentDraft(): Draft | null {
      const { snapshot, geometry, checks } = layoutStore.getState();
      const { base } = get();
      if (geometry) verdict = worstVerdict(checks);
      return equal(snapshot.layout, base.layout)
        ? null
        : { layout: snapshot.layout, baseRevision: base.revision, verdict };
    }

    function findConflict(): Conflict | null {
      const { base } = get();
      const { elsewhere } = keeper.status.getState();
      if (elsewhere) {
        const { layout = present.layout ?? mine(), baseRevision = present.revision } = elsewhere.draft ?? {};
        const start = keeper.saved?.layout ?? base.layout;
        return {
          source: "tab",
          start,
          theirs: layout,
          base: baseRevision === base.revision ? base : baseAt(baseRevision),
        };
      }
      if (present.revision <= base.revision) return null;
      return { source: "revision", start: base.layout, theirs: present.layout!, base: present };
    }

    /** One's own tabs are joined wherever they can be. A colleague's revision is shown first, unless it has it all. */
    function partsToKeepUnasked({ source, start, theirs }: Conflict): Part[] | undefined {
      const { onlyMine, both } = differences(start, mine(), theirs);
      return both.length === 0 && (source === "tab" || onlyMine.length === 0) ? onlyMine : undefined;
    }

    function join({ source, start, theirs, base }: Conflict, kept: Part[]): void {
      const joined = withParts(theirs, kept, mine());
      isPaused = true;
      layoutStore.getState().adopt(changedParts(start, theirs), theirs);
      if (!equal(joined, mine())) show(joined);
      set({ base });
      if (source === "tab") keeper.resume(currentDraft());
      isPaused = false;
      update();
    }

    function update(): void {
      if (isPaused) return;
      const conflict = findConflict();
      const isSettled = !isUnsettled(layoutStore.getState());
      const kept = conflict && isSettled && partsToKeepUnasked(conflict);
      if (kept) return join(conflict, kept);
      if (!equal(conflict, get().conflict)) set({ conflict });
      if (isSettled && maySave) keeper.keep(currentDraft());
    }

    layoutStore.subscribe(update);
    keeper.status.subscribe(({ elsewhere }, before) => elsewhere !== before.elsewhere && update());

    return {
      layoutStore,
      base: baseAt(keeper.wanted?.baseRevision ?? present.revision),
      conflict: null,

      setSaving(isAllowed) {
        maySave = isAllowed;
        update();
      },

      receive(latest) {
        // An answer may have been overtaken by a later one.
        if (baseOf(latest).revision >= present.revision) present = baseOf(latest);
        get().receiveBase(present);
      },

      receiveBase(known) {
        const { base } = get();
        if (!base.layout && known.layout && known.revision === base.revision) set({ base: known });
        update();
      },

      resolve(kept) {
        const { conflict } = get();
        if (conflict) join(conflict, kept);
      },

      discard() {
        while (get().conflict) get().resolve([]);
        show(present.layout!);
      },

      async publishing(call) {
        const shown = mine();
        await keeper.flush();
        if (get().conflict?.source === "tab" || !equal(mine(), shown)) {
          throw new Error("Your draft has just been changed in another tab, so nothing was published.");
        }
        isPaused = true;
        try {
          const published = await call();
          present = baseOf(published);
          show(present.layout!);
          set({ base: present });
          return published;
        } finally {
          isPaused = false;
          update();
        }
      },
    };
  });
}
