import { proxy, transfer } from "comlink";
import { startMeshWorker, type RunOnMeshes } from "@/components/designer/meshes/mesh-worker";
import { contentsOf, isPrefab, openPrefab, type OpenedPrefab } from "@/components/designer/prefab/opened-prefab";
import { api } from "@/lib/api/client";
import type { Layout } from "@/lib/api/contract/models";
import { storeShape } from "@/lib/api/project-models";
import { extensionOf } from "@/lib/formats/model/files";
import type { ImportedModel, ImportProgress } from "@/lib/formats/model/import-model";
import { checkFileSizes, MAIN_FILE_EXTENSIONS, MODEL_FILE_EXTENSIONS } from "@/lib/formats/model/limits";
import { looseProject, type Project } from "@/lib/formats/project/project";
import { firstCalibration, sizeInGame } from "@/lib/layout/calibrate";
import { UNCALIBRATED } from "@/lib/layout/calibration";
import { geometryInGame, openGeometry, type VehicleGeometry } from "@/lib/layout/geometry";
import { withRootScale } from "@/lib/layout/scale";
import type { Appearance } from "@/lib/layout/schemas";
import { suggestLayout } from "@/lib/layout/suggest";
import type { Body } from "@/lib/space/body";
import { multiply, ONE, type Vec3 } from "@/lib/space/vector";

export const SALOON_SIZE: Vec3 = [180, 72, 62];

/** A vehicle's shape, from files or a typed box, with a first layout for it. */
export interface ImportedShape {
  name: string;
  layout: Layout;
  size: Vec3;
  /** Null where the shape is only boxes. */
  triangles: number | null;
  /** Who decides its size: the project, the engine's defaults for a mesh without its .vmdl, or the designer. */
  sizedBy: "project" | "defaults" | "designer";
  warnings: string[];
  prefab?: OpenedPrefab;
}

type Report = (progress: ImportProgress) => void;

export function boxOnGround(size: Vec3): Body {
  return { boxes: [{ center: [0, 0, size[2] / 2], size }] };
}

export function isVmdl({ name }: File): boolean {
  return extensionOf(name) === ".vmdl";
}

export function isMesh({ name }: File): boolean {
  return MAIN_FILE_EXTENSIONS.includes(extensionOf(name));
}

/** A prefab's markers are where the game has its seats, so they come before the model's. */
export function withMarkersOf(prefab: OpenedPrefab | undefined, geometry: VehicleGeometry): VehicleGeometry {
  if (!prefab?.markers.length) return geometry;
  const markers = prefab.markers.map((marker) => ({
    ...marker,
    offset: multiply(marker.offset, geometry.scale ?? ONE),
  }));
  return { ...geometry, markers };
}

function firstLayout(unscaled: Appearance, measured: VehicleGeometry | null, prefab?: OpenedPrefab): Layout {
  const appearance = withRootScale(unscaled, prefab?.scale);
  const { offsets } = suggestLayout(withMarkersOf(prefab, geometryInGame(appearance, measured)), "left");
  return { appearance, offsets: { ...offsets, ...prefab?.inRoot } };
}

export function fromBoxes(body: Body, prefab?: OpenedPrefab): ImportedShape {
  const layout = firstLayout({ shapeId: null, calibration: UNCALIBRATED, body }, null, prefab);
  const size = sizeInGame(layout.appearance);
  return { name: prefab?.name ?? "", layout, size, triangles: null, sizedBy: "designer", warnings: [], prefab };
}

function projectOf(files: File[]): Project {
  return looseProject(files.map((file) => [file.name, file]));
}

/** With what its colliders make by themselves. That its models are not at hand is no news. */
export async function withShapeOf(prefab: OpenedPrefab): Promise<OpenedPrefab> {
  const job = new AbortController();
  const run = startMeshWorker(job.signal);
  const { shape } = await run((meshes) => meshes.measurePrefab(contentsOf(prefab), proxy(projectOf([])))).finally(() =>
    job.abort(),
  );
  return { ...prefab, shape };
}

async function fromPrefab(prefab: OpenedPrefab, files: File[], run: RunOnMeshes): Promise<ImportedShape> {
  const { shape, warnings } = await run((meshes) => meshes.measurePrefab(contentsOf(prefab), proxy(projectOf(files))));
  if (!shape) {
    const warning = `${prefab.fileName} has no collider, so a car-sized box stands in. Add its model, or change the box under Shape.`;
    return { ...fromBoxes(boxOnGround(SALOON_SIZE), prefab), warnings: [warning, ...warnings] };
  }
  await storeShape(api, shape);
  const { layout, size, glb, triangles } = shape;
  return {
    name: prefab.name,
    layout,
    size,
    triangles: glb && triangles,
    sizedBy: "project",
    warnings,
    prefab: { ...prefab, shape },
  };
}

async function convert(files: File[], run: RunOnMeshes, report: Report): Promise<ImportedModel> {
  const [vmdl, another] = files.filter(isVmdl);
  if (another)
    throw new Error(
      `${vmdl!.name} and ${another.name} are both models. Choose one, or add the prefab that joins them.`,
    );
  if (vmdl) return run((meshes) => meshes.convertVmdl(vmdl.name, proxy(projectOf(files))));

  // A dropped folder holds other things too, which must not count towards the limits.
  const known = files.filter(({ name }) => MODEL_FILE_EXTENSIONS.includes(extensionOf(name)));
  const modelFiles = known.length > 0 ? known : files;
  checkFileSizes(modelFiles);
  const read = await Promise.all(
    modelFiles.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
  const buffers = read.map(({ bytes }) => bytes.buffer);
  const onProgress = proxy<Report>(({ stage, fraction }) => report({ stage, fraction: fraction * 0.6 }));
  return run((meshes) => meshes.convert(transfer(read, buffers), onProgress));
}

async function readShape(
  files: File[],
  prefab: OpenedPrefab | undefined,
  report: Report,
  signal: AbortSignal,
): Promise<ImportedShape> {
  const run = startMeshWorker(signal);
  const hasVmdl = files.some(isVmdl);
  if (prefab && (hasVmdl || !files.some(isMesh))) return fromPrefab(prefab, files, run);
  const { name, glb, needsVmdl, warnings } = await convert(files, run, report);

  report({ stage: "Measuring the body", fraction: 0.65 });
  const { outline, triangles } = await run((meshes) => meshes.open(glb));
  const calibration = firstCalibration(outline, hasVmdl || needsVmdl);
  const geometry = openGeometry(await run((meshes) => meshes.prepare(calibration)));

  report({ stage: "Storing the shape", fraction: 0.85 });
  const { id } = await api.models.uploadShape(new File([glb as BlobPart], "shape.glb"), { signal });
  const layout = firstLayout({ shapeId: id, calibration, body: geometry.body }, geometry, prefab);
  const size = sizeInGame(layout.appearance, outline);
  const sizedBy = hasVmdl ? "project" : needsVmdl ? "defaults" : "designer";
  return { name, layout, size, triangles, sizedBy, warnings: [...warnings, ...(prefab?.warnings ?? [])], prefab };
}

/** Reads a mesh or a .vmdl with the files that it names, a prefab, or both. Abort the signal when done, to end the worker. */
export async function readFiles(files: File[], report: Report, signal: AbortSignal): Promise<ImportedShape> {
  const prefab = files.some(isPrefab) ? await openPrefab(files.filter(isPrefab)) : undefined;
  const imported = await readShape(files, prefab, report, signal);
  const faults = prefab ? [...(prefab.problem ? [prefab.problem] : []), ...prefab.malformed] : [];
  return { ...imported, warnings: [...imported.warnings, ...faults] };
}
