import { proxy, transfer } from "comlink";
import { startMeshWorker } from "@/components/designer/meshes/mesh-worker";
import { api } from "@/lib/api/client";
import type { Layout } from "@/lib/api/contract/models";
import { extensionOf } from "@/lib/formats/model/files";
import type { ImportProgress } from "@/lib/formats/model/import-model";
import { checkFileSizes, MODEL_FILE_EXTENSIONS } from "@/lib/formats/model/limits";
import { boundsOfBody, sizeOf } from "@/lib/layout/bounds";
import { calibratedBounds, guessCalibration } from "@/lib/layout/calibrate";
import { UNCALIBRATED } from "@/lib/layout/calibration";
import { boxGeometry, openGeometry, type VehicleGeometry } from "@/lib/layout/geometry";
import type { Appearance } from "@/lib/layout/schemas";
import { suggestLayout } from "@/lib/layout/suggest";
import type { Body } from "@/lib/space/body";
import type { Vec3 } from "@/lib/space/vector";
import { isPrefab, openPrefab, type OpenedPrefab } from "./opened-prefab";

export const SALOON_SIZE: Vec3 = [180, 72, 62];

/** A vehicle's shape, from files or a typed box, with a first layout for it. */
export interface Brought {
  name: string;
  layout: Layout;
  size: Vec3;
  /** Null where the shape is only boxes. */
  triangles: number | null;
  warnings: string[];
  prefab?: OpenedPrefab;
}

type Report = (progress: ImportProgress) => void;

export function boxOnGround(size: Vec3): Body {
  return { boxes: [{ center: [0, 0, size[2] / 2], size }] };
}

export function appearanceOfBoxes(body: Body): Appearance {
  return { shapeId: null, calibration: UNCALIBRATED, body };
}

/** A prefab's markers are where the game has its seats, so they come before the model's. */
export function withMarkersOf(prefab: OpenedPrefab | undefined, geometry: VehicleGeometry): VehicleGeometry {
  return prefab?.markers.length ? { ...geometry, markers: prefab.markers } : geometry;
}

function firstLayout(appearance: Appearance, geometry: VehicleGeometry, prefab?: OpenedPrefab): Layout {
  const { offsets } = suggestLayout(withMarkersOf(prefab, geometry), "left");
  return { appearance, offsets: { ...offsets, ...prefab?.inRoot } };
}

export function fromBoxes(body: Body, prefab?: OpenedPrefab): Brought {
  const layout = firstLayout(appearanceOfBoxes(body), boxGeometry(body), prefab);
  const size = sizeOf(boundsOfBody(body));
  return { name: prefab?.name ?? "", layout, size, triangles: null, warnings: prefab?.warnings ?? [], prefab };
}

function fromPrefab(prefab: OpenedPrefab): Brought {
  if (prefab.body) return fromBoxes(prefab.body, prefab);
  const warning = `${prefab.fileName} has no box collider, so a car-sized box stands in. Add its model, or change the box under Shape.`;
  return { ...fromBoxes(boxOnGround(SALOON_SIZE), prefab), warnings: [warning, ...prefab.warnings] };
}

async function fromModel(
  files: File[],
  prefab: OpenedPrefab | undefined,
  report: Report,
  signal: AbortSignal,
): Promise<Brought> {
  checkFileSizes(files);
  const run = startMeshWorker(signal);
  const read = await Promise.all(
    files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
  const buffers = read.map(({ bytes }) => bytes.buffer);
  const onProgress = proxy<Report>(({ stage, fraction }) => report({ stage, fraction: fraction * 0.6 }));
  const { name, glb, warnings } = await run((meshes) => meshes.convert(transfer(read, buffers), onProgress));

  report({ stage: "Measuring the body", fraction: 0.65 });
  const { outline, triangles } = await run((meshes) => meshes.open(glb));
  const calibration = guessCalibration(outline);
  const geometry = openGeometry(await run((meshes) => meshes.prepare(calibration)));

  report({ stage: "Storing the shape", fraction: 0.85 });
  const { id } = await api.models.uploadShape(new File([glb as BlobPart], "shape.glb"), { signal });
  const layout = firstLayout({ shapeId: id, calibration, body: geometry.body }, geometry, prefab);
  const size = sizeOf(calibratedBounds(outline, calibration));
  return { name, layout, size, triangles, warnings: [...warnings, ...(prefab?.warnings ?? [])], prefab };
}

/** Reads a model with its buffers and textures, a prefab, or both. Abort the signal when done, to end the worker. */
export async function readFiles(files: File[], report: Report, signal: AbortSignal): Promise<Brought> {
  const [prefabFile, another] = files.filter(isPrefab);
  if (another) throw new Error(`${prefabFile!.name} and ${another.name} are both prefabs. Choose one.`);
  const prefab = prefabFile && (await openPrefab(prefabFile));
  // A dropped folder holds other things too, which must not count towards the limits.
  const modelFiles = files.filter(({ name }) => MODEL_FILE_EXTENSIONS.includes(extensionOf(name)));
  if (modelFiles.length > 0) return fromModel(modelFiles, prefab, report, signal);
  return prefab ? fromPrefab(prefab) : fromModel(files, prefab, report, signal);
}
