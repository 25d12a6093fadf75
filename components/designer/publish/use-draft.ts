import { useQuery, useQueryClient } from "@tanstack/react-query";
import equal from "fast-deep-equal";
import { useEffect, useState } from "react";
import { useStore } from "zustand";
import { useStaff } from "@/components/shell/staff";
import { useLeaveWarning } from "@/components/ui/use-leave-warning";
import { api, queries } from "@/lib/api/client";
import type { ModelDetail } from "@/lib/api/contract/models";
import { DraftKeeper } from "./draft-keeper";
import { createDraftStore, isUnsettled, type DraftState } from "./draft-store";

const RETRY_MS = 3000;

export interface Drafting extends Omit<DraftState, "receive" | "receiveBase" | "setSaving"> {
  hasChanges: boolean;
  isSaving: boolean;
  /** Saving has failed, or waits for a conflict with another tab to be resolved. */
  isUnsaved: boolean;
  saveError: Error | null;
}

/** The caller's work on a model's layout. It starts from their draft if they have one, and saves itself. */
export function useDraft(model: ModelDetail, isEditable: boolean): Drafting {
  const client = useQueryClient();
  const { id } = model;
  const key = `motorpool.draft.${useStaff().id}.${id}`;
  const queryKey = queries.models.get.queryKey({ input: { id } });

  const [{ keeper, store }] = useState(() => {
    const keeper = new DraftKeeper({
      saved: model.draft,
      pending: { storage: localStorage, key },
      async send(draft, expectedDraft) {
        await (draft
          ? api.models.saveDraft({ id, ...draft, expectedDraft })
          : api.models.discardDraft({ id, expectedDraft }));
        client.setQueryData(queryKey, (cached) => cached && { ...cached, draft, hasDraft: draft !== null });
        void client.invalidateQueries({ queryKey: queries.models.list.key() });
      },
      async read() {
        const latest = await api.models.get({ id });
        client.setQueryData(queryKey, latest);
        store.getState().receive(latest);
        return latest.draft;
      },
    });
    const store = createDraftStore(model, keeper);
    return { keeper, store };
  });
  const state = useStore(store);
  const { layoutStore, base, conflict, receive, receiveBase, setSaving } = state;
  const { isSaving, error: saveError } = useStore(keeper.status);
  const isSettling = useStore(layoutStore, isUnsettled);
  const hasChanges = useStore(layoutStore, ({ snapshot }) => !equal(snapshot.layout, base.layout));
  const isUnsaved = saveError !== null || conflict?.source === "tab";

  useEffect(() => receive(model), [receive, model]);

  const { data: started } = useQuery(
    queries.models.revision.queryOptions({
      input: { id, number: base.revision },
      enabled: !base.layout && base.revision > 0,
    }),
  );
  useEffect(() => {
    if (started) receiveBase({ revision: started.number, layout: started.layout });
  }, [receiveBase, started, base]);

  // Saving a draft is not a change that the server announces, so a tab asks when someone comes back to it.
  useEffect(() => {
    if (!isEditable) return;
    const check = (): void => void keeper.check();
    setSaving(true);
    check();
    window.addEventListener("focus", check);
    return () => {
      setSaving(false);
      window.removeEventListener("focus", check);
    };
  }, [keeper, setSaving, isEditable, model.published?.number]);

  useEffect(() => {
    if (!saveError || !isEditable) return;
    const timer = setTimeout(() => void keeper.flush(), RETRY_MS);
    return () => clearTimeout(timer);
  }, [keeper, saveError, isEditable]);

  useLeaveWarning(isUnsaved || isSettling, `Your draft of ${model.name} is not saved. Leave anyway?`);

  return {
    ...state,
    hasChanges,
    isSaving: isSaving || isSettling,
    isUnsaved,
    saveError,
    async publishing(call) {
      const published = await state.publishing(call);
      client.setQueryData(queryKey, published);
      return published;
    },
  };
}
