import { Download, X } from "lucide-react";
import { useState, type ReactElement } from "react";
import { toast } from "sonner";
import {
  openPrefab,
  PREFAB_EXTENSION,
  prefabWith,
  useOpenedPrefabs,
  type OpenedPrefab,
} from "@/components/designer/bring/opened-prefab";
import { appearanceOfBoxes } from "@/components/designer/bring/read-files";
import { vectorText } from "@/components/designer/points";
import { OffsetChanges } from "@/components/designer/publish/layout-changes";
import { useEditor, usePrefab, useWork } from "@/components/designer/work/editor-context";
import { Button } from "@/components/ui/button";
import { CopyBox } from "@/components/ui/copy-button";
import { download } from "@/components/ui/download";
import { FileDrop } from "@/components/ui/file-drop";
import { IconButton } from "@/components/ui/icon-button";
import { InspectorSection, Properties, Property } from "@/components/ui/inspector";
import { Notice } from "@/components/ui/notice";
import { Segmented } from "@/components/ui/segmented";
import { offsetsAsCSharp, offsetsAsEngineText } from "@/lib/layout/vector-text";
import { suggest } from "./suggest";

const NOTATIONS = [
  { value: "engine", label: "Engine strings" },
  { value: "csharp", label: "C#" },
] as const;

export interface PrefabOpener {
  open: (file: File) => Promise<void>;
  /** Why the last file did not open. */
  refusal?: string;
}

export function usePrefabOpener(modelId: string): PrefabOpener {
  const [refusal, setRefusal] = useState<string>();
  async function open(file: File): Promise<void> {
    try {
      useOpenedPrefabs.setState({ [modelId]: await openPrefab(file) });
      setRefusal(undefined);
    } catch (error) {
      setRefusal(`${file.name} was not opened. ${(error as Error).message}`);
    }
  }
  return { open, refusal };
}

export function PrefabPanel({ opener }: { opener: PrefabOpener }): ReactElement {
  const { model } = useEditor();
  const prefab = usePrefab();
  const close = prefab && (
    <IconButton
      size="sm"
      icon={X}
      label="Close the prefab"
      onClick={() => useOpenedPrefabs.setState({ [model.id]: undefined })}
    />
  );
  return (
    <>
      <InspectorSection title={prefab?.fileName ?? "The game's prefab"} actions={close}>
        {opener.refusal && <Notice tone="danger">{opener.refusal}</Notice>}
        {prefab ? (
          <Offsets prefab={prefab} />
        ) : (
          <FileDrop
            label="Open a prefab"
            hint="Read its offsets, or write this layout into it. It stays in your browser."
            accept={PREFAB_EXTENSION}
            onFiles={([file]) => opener.open(file)}
          />
        )}
      </InspectorSection>
      {prefab && (prefab.markers.length > 0 || prefab.body) && <Contents prefab={prefab} />}
      <Copying />
    </>
  );
}

function Offsets({ prefab }: { prefab: OpenedPrefab }): ReactElement {
  const { work, isEditable } = useEditor();
  const offsets = useWork(({ step }) => step.layout.offsets);

  function save(): void {
    try {
      download(prefab.fileName, prefabWith(prefab, offsets) as BlobPart);
    } catch (error) {
      toast.error((error as Error).message);
    }
  }

  return (
    <>
      {prefab.warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
          {warning === prefab.problem && " Its offsets can be neither read nor written."}
        </Notice>
      ))}
      {!prefab.problem && (
        <>
          <OffsetChanges headings={["In the prefab", "This layout"]} from={prefab.inRoot} to={offsets} />
          <Button variant="primary" icon={Download} onClick={save}>
            Download with this layout
          </Button>
          {isEditable && Object.keys(prefab.inRoot).length > 0 && (
            <Button onClick={() => work.getState().place(prefab.inRoot)}>Use the prefab's offsets</Button>
          )}
          <p className="text-xs text-muted">
            Only the values that differ are written. Every other byte stays as it is.
          </p>
        </>
      )}
    </>
  );
}

function Contents({ prefab }: { prefab: OpenedPrefab }): ReactElement {
  const { work, model, isEditable, inherited } = useEditor();
  const isMeasured = useWork(({ geometry }) => geometry !== null);
  const { markers, body } = prefab;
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
        <Button disabled={!isMeasured} onClick={() => suggest(work, prefab)}>
          Suggest a layout from its markers
        </Button>
      )}
      {body && (
        <Button
          disabled={!isEditable || inherited !== undefined}
          onClick={() => work.getState().reshape(appearanceOfBoxes(body), { resuggest: !model.published })}
        >
          Use its box colliders as the shape
        </Button>
      )}
    </InspectorSection>
  );
}

function Copying(): ReactElement {
  const offsets = useWork(({ step }) => step.layout.offsets);
  const [notation, setNotation] = useState<"engine" | "csharp">("engine");
  return (
    <InspectorSection title="Copy the values">
      <Segmented label="Notation" size="sm" options={NOTATIONS} value={notation} onChange={setNotation} />
      <CopyBox label="Copy all three" text={(notation === "engine" ? offsetsAsEngineText : offsetsAsCSharp)(offsets)} />
    </InspectorSection>
  );
}
