import { Download, Save } from "lucide-react";
import { useState, type ReactElement } from "react";
import { toast } from "sonner";
import { POINT_NAMES } from "@/lib/vehicle/seats";
import { OffsetChanges } from "@/components/designer/publish/layout-changes";
import { Problems } from "@/components/designer/publish/problems";
import { useEditor, useLayout } from "@/components/designer/editor/editor-context";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Confirm } from "@/components/ui/confirm";
import { errorText } from "@/components/ui/error-text";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { differingOffsets } from "@/lib/layout/differences";
import { faultsOf, worstVerdict } from "@/lib/layout/verdict";
import type { OpenedPrefab } from "./opened-prefab";
import { downloadPrefab, savePrefab } from "./save-prefab";

export function SaveButtons({ prefab }: { prefab: OpenedPrefab }): ReactElement {
  const { isEditable, inherited } = useEditor();
  // One vehicle's overrides must not replace the prefab that all of its model share.
  const canWrite = prefab.handleAt !== undefined && isEditable && !inherited;
  return (
    <>
      {canWrite && <SaveButton prefab={prefab} isInPlace isMain />}
      <SaveButton prefab={prefab} isInPlace={false} isMain={!canWrite} />
    </>
  );
}

/** Puts the layout into the prefab. It asks first if the layout fails a check, or if other prefabs would change too. */
function SaveButton({
  prefab,
  isInPlace,
  isMain,
}: {
  prefab: OpenedPrefab;
  isInPlace: boolean;
  isMain: boolean;
}): ReactElement {
  const { model } = useEditor();
  const offsets = useLayout(({ snapshot }) => snapshot.layout.offsets);
  const checks = useLayout((state) => state.checks);
  const [isAsking, setIsAsking] = useState(false);
  const [isAcknowledged, setAcknowledged] = useState(false);
  const [override, setOverride] = useState(false);

  const changed = differingOffsets(prefab.inRoot, offsets);
  const fromBases = changed.filter((name) => prefab.inheritedFrom[name]);
  const bases = [...new Set(fromBases.map((name) => prefab.inheritedFrom[name]))].join(" and ");
  const verdict = worstVerdict(checks);
  const action = isInPlace ? `Save to ${prefab.fileName}` : "Download with this layout";

  async function save(): Promise<void> {
    if (!isInPlace) return downloadPrefab(prefab, offsets, { override });
    toast.success(`Saved ${(await savePrefab(model, prefab, offsets, { override })).join(" and ")}.`);
  }
  const saving = useAction(save);

  function begin(): void {
    setAcknowledged(false);
    setOverride(false);
    if (verdict === "fail" || fromBases.length > 0) setIsAsking(true);
    else saving.mutate();
  }

  return (
    <>
      <Button
        variant={isMain ? "primary" : undefined}
        icon={isInPlace ? Save : Download}
        busy={saving.isPending}
        disabled={checks.length === 0 || (isInPlace && changed.length === 0)}
        onClick={begin}
      >
        <span className="truncate">{action}</span>
      </Button>
      {saving.error && <Notice tone="danger">{errorText(saving.error)}</Notice>}
      {isAsking && (
        <Confirm
          title={`Put this layout into ${prefab.fileName}`}
          action={isInPlace ? "Save" : "Download"}
          size="md"
          disabled={verdict === "fail" && !isAcknowledged}
          onConfirm={save}
          onClose={() => setIsAsking(false)}
        >
          <OffsetChanges headings={["In the prefab", "This layout"]} from={prefab.inRoot} to={offsets} />
          {fromBases.length > 0 && (
            <>
              <Notice tone={override ? "info" : "warning"}>
                {prefab.fileName} takes the {fromBases.map((name) => POINT_NAMES[name].toLowerCase()).join(" and the ")}{" "}
                from {bases}.{" "}
                {override
                  ? "That stays as it is."
                  : "That is what is written, so every prefab that inherits from it changes too."}
              </Notice>
              <Checkbox label={`Override it in ${prefab.fileName} alone`} checked={override} onChange={setOverride} />
            </>
          )}
          <Problems
            verdict={verdict}
            problems={faultsOf(checks).map(({ message }) => message)}
            isAcknowledged={isAcknowledged}
            onAcknowledge={setAcknowledged}
          />
        </Confirm>
      )}
    </>
  );
}
