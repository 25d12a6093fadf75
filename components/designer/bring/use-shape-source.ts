import { useEffect, useMemo, useState } from "react";
import type { ImportProgress } from "@/lib/formats/model/import-model";
import type { Vec3 } from "@/lib/space/vector";
import { isPrefab } from "@/components/designer/prefab/opened-prefab";
import { boxOnGround, fromBoxes, isMesh, isVmdl, readFiles, SALOON_SIZE, type Brought } from "./read-files";

export type SourceKind = "files" | "box";

interface Reading {
  progress?: ImportProgress;
  error?: Error;
  brought?: Brought;
}

export interface ShapeSource extends Reading {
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
  const [reading, setReading] = useState<Reading>({});
  const box = useMemo(() => ({ brought: fromBoxes(boxOnGround(size)) }), [size]);

  useEffect(() => {
    if (files.length === 0) return;
    const job = new AbortController();
    const show = (next: Reading): void => (job.signal.aborted ? undefined : setReading(next));
    show({ progress: { stage: "Opening the files", fraction: 0.02 } });
    readFiles(files, (progress) => show({ progress }), job.signal)
      .then(
        (brought) => show({ brought }),
        (error: Error) => show({ error }),
      )
      .finally(() => job.abort());
    return () => {
      job.abort();
      setReading({});
    };
  }, [files]);

  return {
    ...(kind === "box" ? box : reading),
    kind,
    setKind,
    files,
    addFiles: (added) => setFiles((held) => joined(held, added)),
    clearFiles: () => setFiles([]),
    size,
    setSize,
  };
}
