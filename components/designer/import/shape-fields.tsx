import Link from "next/link";
import type { ReactElement } from "react";
import { PROJECT_PATH } from "@/components/designer/project/project-store";
import { useProjectDrop } from "@/components/designer/project/use-project-drop";
import { Button } from "@/components/ui/button";
import { count } from "@/components/ui/count";
import { errorText } from "@/components/ui/error-text";
import { Field } from "@/components/ui/field";
import { FileDrop } from "@/components/ui/file-drop";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { Segmented } from "@/components/ui/segmented";
import { VectorInput } from "@/components/ui/vector-input";
import { baseName } from "@/lib/formats/model/files";
import { megabytes, MODEL_FILE_EXTENSIONS, MODEL_LIMITS } from "@/lib/formats/model/limits";
import { sizeWarning } from "@/lib/layout/calibrate";
import { sizeText } from "@/lib/layout/inches";
import { DropTarget } from "./drop-target";
import { PREFAB_EXTENSION } from "@/components/designer/prefab/opened-prefab";
import type { ImportedShape } from "./read-files";
import type { ShapeSource } from "./use-shape-source";

const KINDS = [
  { value: "files", label: "From files" },
  { value: "box", label: "A plain box" },
] as const;

export const BOX_SIDES = { axes: ["Length", "Width", "Height"], min: 1, max: 10_000 } as const;

const LIMITS = `${megabytes(MODEL_LIMITS.bytes)} and ${count(MODEL_LIMITS.triangles, "triangle")}`;

export function ShapeFields({ source }: { source: ShapeSource }): ReactElement {
  return (
    <>
      <Segmented label="Shape" options={KINDS} value={source.kind} onChange={source.setKind} />
      {source.kind === "files" ? (
        <Files source={source} />
      ) : (
        <Field label="Size in inches" hint="It stands on the ground, with the origin under its middle.">
          <VectorInput label="Box" value={source.size} onChange={source.setSize} {...BOX_SIDES} />
        </Field>
      )}
    </>
  );
}

function Files({ source }: { source: ShapeSource }): ReactElement {
  const { files, addFiles, clearFiles, progress, error, imported } = source;
  return (
    <>
      <DropTarget label="Drop to read" onFiles={addFiles} onFolder={useProjectDrop()}>
        <FileDrop
          label="Model files"
          hint={`A .vmdl, GLB, glTF, FBX or OBJ with the files that it names, a prefab, or both. Up to ${LIMITS}.`}
          accept={[...MODEL_FILE_EXTENSIONS, ".vmdl", ".vmat", PREFAB_EXTENSION].join()}
          multiple
          onFiles={addFiles}
        />
      </DropTarget>
      {files.length > 0 && (
        <div className="-my-2 flex items-center justify-between gap-2 text-xs text-muted">
          <span className="truncate">{files.map(({ name }) => baseName(name)).join(", ")}</span>
          <Button variant="ghost" size="sm" onClick={clearFiles}>
            {progress ? "Stop" : "Clear"}
          </Button>
        </div>
      )}
      {progress && (
        <div className="flex flex-col gap-1.5">
          <Progress label="Reading the model" value={progress.fraction} />
          <p className="text-xs text-muted">{progress.stage}…</p>
        </div>
      )}
      {error && <Notice tone="danger">{errorText(error)}</Notice>}
      {imported && <Summary imported={imported} />}
    </>
  );
}

function Summary({
  imported: { layout, size, triangles, sizedBy, warnings },
}: {
  imported: ImportedShape;
}): ReactElement {
  const { body } = layout.appearance;
  const madeOf = triangles === null ? count(body.boxes.length, "box", "boxes") : count(triangles, "triangle");
  return (
    <div className="flex flex-col gap-2">
      <Notice tone="success">
        Read {madeOf}, {sizeText(size)}.
        {sizedBy === "designer" && sizeWarning(size) && " That is unlike a car, so calibrate it next."}
      </Notice>
      {sizedBy === "defaults" && (
        <Notice tone="warning" title="Add its .vmdl">
          That decides its size and axes in the game. Without it, this is how the engine imports the mesh by default.
          You can also{" "}
          <Link href={PROJECT_PATH} className="link">
            open the whole project
          </Link>
          .
        </Notice>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </div>
  );
}
