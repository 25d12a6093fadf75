import { useEffect, useMemo, useState } from "react";
import type { ImportProgress } from "@/lib/formats/model/import-model";
import type { Vec3 } from "@/lib/space/vector";
import { isPrefab } from "@/components/designer/prefab/opened-prefab";
import { boxOnGround, fromBoxes, isMesh, isVmdl, readFiles, SALOON_SIZE, type ImportedShape } from "./read-files";

export type SourceKind = "files" | "box";

interface ImportState {
  progress?: ImportProgress;
  error?: Error;
  imported?: ImportedShape;
}

export interface ShapeSource extends ImportState {
  kind: SourceKind;
  setKind: (kind: SourceKind) => void;
  files: File[];
  addFiles: (files: File[]) => void;
  clearFiles: () => void;
  size: Vec3;
  setSize: (size: Vec3) => void;
}

/** Another mesh starts afresh, but for the prefab, unless a .vmdl may name it. Any other file joins what is there. */
function joined(held: File[], added: File[]): File[] {
  const isAnotherModel = added.some(isMesh) && !held.some(isVmdl);
  const kept = isAnotherModel ? held.filter(isPrefab) : held;
  const isReplaced = (file: File): boolean =>
    added.some((other) => other.name === file.name || (isPrefab(other) && isPrefab(file)));
  return [...kept.filter((file) => !isReplaced(file)), ...added];
}

/** Where a shape comes from. Files are read as soon as they are chosen. */
export function useShapeSource(dropped: File[] = []): ShapeSource {
  const [kind, setKind] = useState<SourceKind>("files");
  const [files, setFiles] = useState(dropped);
  const [size, setSize] = useState(SALOON_SIZE);
  const [state, setState] = useState<ImportState>({});
  const box = useMemo(() => ({ imported: fromBoxes(boxOnGround(size)) }), [size]);

  useEffect(() => {
    if (files.length === 0) return;
    const job = new AbortController();
    const show = (next: ImportState): void => (job.signal.aborted ? undefined : setState(next));
    show({ progress: { stage: "Opening the files", fraction: 0.02 } });
    readFiles(files, (progress) => show({ progress }), job.signal)
      .then(
        (imported) => show({ imported }),
        (error: Error) => show({ error }),
      )
      .finally(() => job.abort());
    return () => {
      job.abort();
      setState({});
    };
  }, [files]);

  return {
    ...(kind === "box" ? box : state),
    kind,
    setKind,
    files,
    addFiles: (added) => setFiles((held) => joined(held, added)),
    clearFiles: () => setFiles([]),
    size,
    setSize,
  };
}
