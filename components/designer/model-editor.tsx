"use client";

import { Eraser } from "lucide-react";
import { useMemo, useState, type ReactElement, type ReactNode } from "react";
import { useStore } from "zustand";
import { useMay } from "@/components/shell/staff";
import { Button } from "@/components/ui/button";
import { errorText } from "@/components/ui/error-text";
import { MenuItem } from "@/components/ui/menu";
import { Time } from "@/components/ui/time";
import type { Layout, ModelDetail } from "@/lib/api/contract/models";
import { ShapeDialog } from "./import/shape-dialog";
import { useDrift } from "./in-game";
import { ModelMenu } from "./list/model-menu";
import { MODELS } from "./list/model-params";
import { HistoryPanel } from "./panels/history-panel";
import { InUsePanel } from "./panels/in-use-panel";
import { ShapePanel } from "./panels/shape-panel";
import { ProjectBanner } from "./prefab/project-banner";
import { ConflictDialog, conflictText } from "./publish/conflict-dialog";
import { PublishDialog } from "./publish/publish-dialog";
import { DRAFT, useComparedPair } from "./publish/use-comparison";
import { useDraft, type Drafting } from "./publish/use-draft";
import { useTab } from "./tabs";
import { EditorContext } from "./editor/editor-context";
import { createViewStore } from "./editor/view-store";
import { Banner, Workbench } from "./workbench";

function statusOf({ published }: ModelDetail, { hasChanges, isSaving, isUnsaved }: Drafting): string {
  if (isUnsaved) return "Draft not saved";
  if (hasChanges) return isSaving ? "Saving…" : "Draft saved";
  return published ? `Revision ${published.number}` : "Not published";
}

export function ModelEditor({ model }: { model: ModelDetail }): ReactElement {
  const isEditable = useMay("design") && !model.removedAt;
  const drafting = useDraft(model, isEditable);
  const { layoutStore, hasChanges } = drafting;
  const [view] = useState(createViewStore);
  const editor = useMemo(() => ({ model, layoutStore, view, isEditable }), [model, layoutStore, view, isEditable]);
  const isChecked = useStore(layoutStore, ({ geometry }) => geometry !== null);
  const appearance = useStore(layoutStore, ({ snapshot }) => snapshot.layout.appearance);
  const [isPublishing, setIsPublishing] = useState(false);
  const [shapeFiles, setShapeFiles] = useState<File[]>();
  const [, setTab] = useTab();

  function takeShape({ appearance }: Layout): void {
    layoutStore.getState().reshape(appearance, { resuggest: !model.published });
    setTab("shape");
  }

  const actions = (
    <>
      {isEditable && (
        <Button
          variant="primary"
          disabled={!isChecked || (!hasChanges && model.published !== null)}
          onClick={() => setIsPublishing(true)}
        >
          Publish
        </Button>
      )}
      <ModelMenu model={model} prominent>
        <MenuItem
          icon={Eraser}
          disabled={!hasChanges || !(model.layout ?? model.startingLayout)}
          onSelect={drafting.discard}
        >
          Discard my draft
        </MenuItem>
      </ModelMenu>
    </>
  );

  return (
    <EditorContext value={editor}>
      <Workbench
        title={model.name}
        parent={MODELS}
        status={statusOf(model, drafting)}
        actions={actions}
        banner={
          <>
            <ModelBanner model={model} drafting={drafting} />
            <ProjectBanner />
          </>
        }
        panels={{
          shape: <ShapePanel onReplace={() => setShapeFiles([])} />,
          history: <HistoryPanel drafting={drafting} />,
          fleet: <InUsePanel />,
        }}
        onModelFiles={isEditable ? setShapeFiles : undefined}
      />
      {isPublishing && <PublishDialog drafting={drafting} onClose={() => setIsPublishing(false)} />}
      {shapeFiles && (
        <ShapeDialog
          model={model}
          files={shapeFiles}
          present={appearance}
          onLayout={takeShape}
          onClose={() => setShapeFiles(undefined)}
        />
      )}
    </EditorContext>
  );
}

function ModelBanner({ model, drafting }: { model: ModelDetail; drafting: Drafting }): ReactNode {
  const [, setTab] = useTab();
  const [, setPair] = useComparedPair();
  const [isResolving, setIsResolving] = useState(false);
  const { conflict } = drafting;
  if (isResolving && !conflict) setIsResolving(false);
  const drifts = useDrift(model.id).data?.items ?? [];
  if (model.removedAt) {
    return (
      <Banner>
        {model.name} was removed on <Time value={model.removedAt} />. Its revisions are kept.
      </Banner>
    );
  }
  if (drafting.saveError) {
    return (
      <Banner tone="danger">
        Your draft is kept in this browser until it can be saved. {errorText(drafting.saveError)}
      </Banner>
    );
  }
  if (!conflict) {
    return (
      drifts[0] && (
        <Banner
          action={
            <Button size="sm" onClick={() => setTab("fleet")}>
              Show
            </Button>
          }
        >
          {drifts[0].host.name} uses other offsets for this model than the published ones.
        </Banner>
      )
    );
  }

  function compare(): void {
    setTab("history");
    setPair([conflict!.base.revision, DRAFT]);
  }
  const actions = (
    <>
      {conflict.source === "revision" && (
        <Button size="sm" onClick={compare}>
          Compare
        </Button>
      )}
      <Button size="sm" onClick={() => setIsResolving(true)}>
        Resolve
      </Button>
    </>
  );
  return (
    <>
      <Banner tone={conflict.source === "tab" ? "danger" : "warning"} action={actions}>
        {conflictText(conflict, model)}
      </Banner>
      {isResolving && <ConflictDialog drafting={drafting} onClose={() => setIsResolving(false)} />}
    </>
  );
}
