import { Unlink, X } from "lucide-react";
import { useState, type ReactElement } from "react";
import { toast } from "sonner";
import { withShapeOf } from "@/components/designer/import/read-files";
import { suggest } from "@/components/designer/panels/suggest";
import { vectorText } from "@/components/designer/points";
import { OpenProjectButtons } from "@/components/designer/project/choose-folder";
import { useProject } from "@/components/designer/project/project-store";
import { OffsetChanges } from "@/components/designer/publish/layout-changes";
import { useEditor, usePrefab, useLayout } from "@/components/designer/editor/editor-context";
import type { LayoutStore } from "@/components/designer/editor/layout-store";
import { Button } from "@/components/ui/button";
import { CopyBox } from "@/components/ui/copy-button";
import { errorText } from "@/components/ui/error-text";
import { FileDrop } from "@/components/ui/file-drop";
import { IconButton } from "@/components/ui/icon-button";
import { InspectorSection, Properties, Property } from "@/components/ui/inspector";
import { Notice } from "@/components/ui/notice";
import { Segmented } from "@/components/ui/segmented";
import { useAction } from "@/components/ui/use-action";
import { api } from "@/lib/api/client";
import type { ModelDetail } from "@/lib/api/contract/models";
import type { Appearance } from "@/lib/layout/schemas";
import { engineVector, offsetsAsCSharp, offsetsAsEngineText } from "@/lib/vehicle/vector-text";
import { keepPrefab, openPrefab, PREFAB_EXTENSION, type OpenedPrefab } from "./opened-prefab";
import { SaveButtons } from "./save-buttons";
import { useLinkedPrefab } from "./use-linked-prefab";

const NOTATIONS = [
  { value: "engine", label: "Engine strings" },
  { value: "csharp", label: "C#" },
] as const;

export interface PrefabOpener {
  open: (files: File[]) => Promise<void>;
  /** Why the last file did not open. */
  refusal?: string;
}

export function usePrefabOpener(model: ModelDetail, layoutStore: LayoutStore): PrefabOpener {
  const [refusal, setRefusal] = useState<string>();
  const linkError = useLinkedPrefab(model);
  async function open(files: File[]): Promise<void> {
    try {
      const prefab = await withShapeOf(await openPrefab(files));
      keepPrefab(model.id, prefab);
      setRefusal(undefined);
      if (layoutStore.getState().rescale(prefab.scale))
        toast(`Applied the root scale of ${prefab.fileName}: ${engineVector(prefab.scale)}.`);
    } catch (error) {
      setRefusal(`${files[0]!.name} was not opened. ${(error as Error).message}`);
    }
  }
  return { open, refusal: refusal ?? (linkError && errorText(linkError)) };
}

export function PrefabPanel({ opener }: { opener: PrefabOpener }): ReactElement {
  const { model, isEditable } = useEditor();
  const prefab = usePrefab();
  const { opened: project } = useProject();
  const unlinking = useAction(async () => {
    toast.success((await api.models.unlinkPrefab({ id: model.id })).summary);
    keepPrefab(model.id, undefined);
  });
  const action =
    prefab?.isLinked === false ? (
      <IconButton size="sm" icon={X} label="Close the prefab" onClick={() => keepPrefab(model.id, undefined)} />
    ) : (
      model.prefabPath &&
      isEditable && <IconButton size="sm" icon={Unlink} label="Unlink the prefab" onClick={() => unlinking.mutate()} />
    );
  const failure = opener.refusal ?? (unlinking.error && errorText(unlinking.error));
  return (
    <>
      <InspectorSection title={prefab?.fileName ?? "The game's prefab"} actions={action}>
        {failure && <Notice tone="danger">{failure}</Notice>}
        {model.prefabPath && prefab?.isLinked !== false && (
          <p className="text-xs wrap-anywhere text-muted">{model.prefabPath}</p>
        )}
        {prefab ? (
          <Offsets prefab={prefab} />
        ) : (
          <>
            {model.prefabPath && !project && <OpenProjectButtons />}
            <FileDrop
              label="Open a prefab"
              hint="Read its offsets, or write this layout into it. It stays in your browser."
              accept={PREFAB_EXTENSION}
              multiple
              onFiles={opener.open}
            />
          </>
        )}
      </InspectorSection>
      {prefab && (prefab.markers.length > 0 || boxesOf(prefab)) && <Contents prefab={prefab} />}
      <Copying />
    </>
  );
}

/** The shape that a prefab opened by hand makes of its colliders alone. */
function boxesOf({ isLinked, shape }: OpenedPrefab): Appearance | undefined {
  return !isLinked && shape && !shape.glb ? shape.layout.appearance : undefined;
}

function Offsets({ prefab }: { prefab: OpenedPrefab }): ReactElement {
  const { layoutStore, isEditable } = useEditor();
  const offsets = useLayout(({ snapshot }) => snapshot.layout.offsets);
  return (
    <>
      {prefab.malformed.map((fault) => (
        <Notice key={fault} tone="danger">
          {fault} Writing this layout into the prefab mends it.
        </Notice>
      ))}
      {prefab.problem ? (
        <Notice tone="warning">{prefab.problem} Its offsets can be neither read nor written.</Notice>
      ) : (
        <>
          <OffsetChanges headings={["In the prefab", "This layout"]} from={prefab.inRoot} to={offsets} />
          <SaveButtons prefab={prefab} />
          {isEditable && Object.keys(prefab.inRoot).length > 0 && (
            <Button onClick={() => layoutStore.getState().place(prefab.inRoot)}>Use the prefab's offsets</Button>
          )}
          <p className="text-xs text-muted">
            Only the values that differ are written. Every other byte stays as it is.
          </p>
        </>
      )}
      {prefab.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </>
  );
}

function Contents({ prefab }: { prefab: OpenedPrefab }): ReactElement {
  const { layoutStore, model, isEditable, inherited } = useEditor();
  const isMeasured = useLayout(({ geometry }) => geometry !== null);
  const { markers } = prefab;
  const boxes = boxesOf(prefab);
  return (
    <InspectorSection title="Markers and colliders">
      {markers.length > 0 && (
        <Properties className="grid-cols-[1fr_auto] gap-y-1 text-xs wrap-anywhere">
          {markers.map(({ name, kind, offset }, index) => (
            <Property key={index} label={`${name} (${kind})`}>
              {vectorText(offset)}
            </Property>
          ))}
        </Properties>
      )}
      {isEditable && markers.length > 0 && (
        <Button disabled={!isMeasured} onClick={() => suggest(layoutStore, prefab)}>
          Suggest a layout from its markers
        </Button>
      )}
      {boxes && (
        <Button
          disabled={!isEditable || inherited !== undefined}
          onClick={() => layoutStore.getState().reshape(boxes, { resuggest: !model.published })}
        >
          Use its colliders as the shape
        </Button>
      )}
    </InspectorSection>
  );
}

function Copying(): ReactElement {
  const offsets = useLayout(({ snapshot }) => snapshot.layout.offsets);
  const [notation, setNotation] = useState<"engine" | "csharp">("engine");
  return (
    <InspectorSection title="Copy the values">
      <Segmented label="Notation" size="sm" options={NOTATIONS} value={notation} onChange={setNotation} />
      <CopyBox label="Copy all three" text={(notation === "engine" ? offsetsAsEngineText : offsetsAsCSharp)(offsets)} />
    </InspectorSection>
  );
}
