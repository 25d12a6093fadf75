import { useQueryClient } from "@tanstack/react-query";
import equal from "fast-deep-equal";
import { useEffect, useRef, useState } from "react";
import { useStore } from "zustand";
import { useLeaveWarning } from "@/components/designer/work/use-leave-warning";
import { createWorkStore, type Work, type WorkStore } from "@/components/designer/work/work-store";
import { useStaff } from "@/components/shell/staff";
import { api, queries } from "@/lib/api/client";
import type { Draft, Layout, ModelDetail } from "@/lib/api/contract/models";
import { worstVerdict } from "@/lib/layout/verdict";
import { DraftKeeper } from "./draft-keeper";

const RETRY_MS = 3000;

/** What a draft is a change of. The layout is null if it is no longer known, or there never was one. */
interface Base {
  revision: number;
  layout: Layout | null;
}

export interface Drafting {
  work: WorkStore;
  baseRevision: number;
  hasChanges: boolean;
  /** Whether a different layout has been published since the draft began. */
  isStale: boolean;
  isSaving: boolean;
  saveError: Error | null;
  /** Carries the draft over to the model's present revision. */
  rebase: () => void;
  /** Drops the draft for the model's present layout, as a step that can be undone. */
  discard: () => void;
  /** Runs a call that makes a revision, once no save is under way, and goes on from that revision. */
  publishing: (call: () => Promise<ModelDetail>) => Promise<ModelDetail>;
}

function baseOf({ published, layout, startingLayout }: ModelDetail): Base {
  return { revision: published?.number ?? 0, layout: layout ?? startingLayout };
}

function isUnsettled({ step, isDragging }: Work): boolean {
  return isDragging || step.awaits !== undefined;
}

/** The caller's work on a model's layout. It starts from their draft if they have one, and saves itself. */
export function useDraft(model: ModelDetail, isEditable: boolean): Drafting {
  const client = useQueryClient();
  const { id } = model;
  const key = `motorpool.draft.${useStaff().id}.${id}`;
  const queryKey = queries.models.get.queryKey({ input: { id } });
  const present = baseOf(model);

  const [{ work, keeper, firstBase }] = useState(() => {
    const { draft }: { draft: Draft | null } = JSON.parse(sessionStorage.getItem(key) ?? "null") ?? model;
    const revision = draft?.baseRevision ?? present.revision;
    return {
      firstBase: revision === present.revision ? present : { revision, layout: null },
      work: createWorkStore({ layout: (draft?.layout ?? present.layout)!, overridden: [] }),
      keeper: new DraftKeeper({
        saved: model.draft,
        pending: { storage: sessionStorage, key },
        async send(draft) {
          await (draft ? api.models.saveDraft({ id, ...draft }) : api.models.discardDraft({ id }));
          client.setQueryData(queryKey, (cached) => cached && { ...cached, draft, hasDraft: draft !== null });
          void client.invalidateQueries({ queryKey: queries.models.list.key() });
        },
      }),
    };
  });
  const [base, setBase] = useState(firstBase);
  const { isSaving, error: saveError } = useStore(keeper.status);
  const isSettling = useStore(work, isUnsettled);
  const hasChanges = useStore(work, ({ step }) => !equal(step.layout, base.layout));
  const isBehind = present.revision > base.revision;
  const isStale = useStore(work, ({ step }) => isBehind && hasChanges && !equal(step.layout, present.layout));

  function startFrom(next: Base): void {
    work.getState().replace({ layout: next.layout!, overridden: [] });
    setBase(next);
  }

  // With nothing of one's own to lose, a new revision is simply followed.
  useEffect(() => {
    if (isBehind && !isStale) startFrom(present);
  });

  const verdict = useRef(model.draft?.verdict ?? null);
  useEffect(() => {
    if (!isEditable) return;
    function save(): void {
      if (isUnsettled(work.getState())) return;
      const { step, geometry, checks } = work.getState();
      if (geometry) verdict.current = worstVerdict(checks);
      const draft = { layout: step.layout, baseRevision: base.revision, verdict: verdict.current };
      keeper.keep(equal(step.layout, base.layout) ? null : draft);
    }
    save();
    void keeper.flush();
    return work.subscribe(save);
  }, [work, keeper, base, isEditable]);

  useEffect(() => {
    if (!saveError || !isEditable) return;
    const timer = setTimeout(() => void keeper.flush(), RETRY_MS);
    return () => clearTimeout(timer);
  }, [keeper, saveError, isEditable]);

  useLeaveWarning(saveError !== null);

  return {
    work,
    baseRevision: base.revision,
    hasChanges,
    isStale,
    isSaving: isSaving || isSettling,
    saveError,
    rebase: () => setBase(present),
    discard: () => startFrom(present),
    async publishing(call) {
      await keeper.flush();
      const published = await call();
      client.setQueryData(queryKey, published);
      startFrom(baseOf(published));
      return published;
    },
  };
}
