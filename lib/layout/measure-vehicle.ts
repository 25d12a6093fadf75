import { packShape } from "@/lib/formats/model/import-model";
import type { Scene } from "@/lib/formats/model/scene";
import type { Shape } from "@/lib/formats/model/shape";
import { shapeIdOf } from "@/lib/formats/model/shape-id";
import { shapeOfScene } from "@/lib/formats/model/scene-shape";
import type { Prefab } from "@/lib/formats/prefab/read-prefab";
import { buildPrefab, type BuildOptions } from "@/lib/formats/project/build-model";
import type { Project } from "@/lib/formats/project/project";
import type { Vec3 } from "@/lib/space/vector";
import { sizeInGame, withoutHelpers } from "./calibrate";
import type { Calibration } from "./calibration";
import { checkPrefab, offsetsInRoot, uncheckable, type PrefabReport } from "./check-prefab";
import { scaleGeometry, shapeGeometry, type VehicleGeometry } from "./geometry";
import type { Offsets } from "@/lib/vehicle/offsets";
import { withRootScale } from "./scale";
import type { Appearance } from "./schemas";
import { suggestLayout } from "./suggest";

export interface CheckedVehicle {
  /** Null if it cannot be checked, and then `problem` says why. */
  report: PrefabReport | null;
  problem: string | null;
  warnings: string[];
}

export interface VehicleShape {
  /** An offset that the prefab lacks is suggested. */
  layout: { appearance: Appearance; offsets: Offsets };
  /** Null where it is only boxes. */
  glb: Uint8Array | null;
  size: Vec3;
  triangles: number;
}

export interface MeasuredVehicle extends CheckedVehicle {
  /** Null if the prefab has no collider, and no model that could be read. */
  shape: VehicleShape | null;
}

const NO_SHAPE = "This prefab has no collider to check against, and no model that can be read.";

interface Built {
  scene: Scene;
  shape: Shape;
  calibration: Calibration;
  geometry: VehicleGeometry | null;
  checked: CheckedVehicle;
}

async function build(prefab: Prefab, project: Project, options: BuildOptions): Promise<Built> {
  const { scene, warnings } = await buildPrefab(prefab, project, options);
  const shape = shapeOfScene(scene);
  const calibration = withoutHelpers(shape);
  const geometry = shape.parts.length > 0 ? shapeGeometry(shape, calibration) : null;
  const problem = uncheckable(prefab) ?? (geometry ? null : NO_SHAPE);
  const checked: CheckedVehicle = {
    report: problem ? null : checkPrefab(prefab, geometry!),
    problem,
    warnings: [...prefab.warnings, ...warnings],
  };
  return { scene, shape, calibration, geometry, checked };
}

/** Checks a prefab against the vehicle that the game builds from it. No texture is read. */
export async function checkVehicle(
  prefab: Prefab,
  project: Project,
  draco: BuildOptions["draco"],
): Promise<CheckedVehicle> {
  return (await build(prefab, project, { draco, textures: false })).checked;
}

/** The same, with all that a model is made of. It needs no calibration. */
export async function measureVehicle(
  prefab: Prefab,
  project: Project,
  draco: BuildOptions["draco"],
): Promise<MeasuredVehicle> {
  const { scene, shape, calibration, geometry, checked } = await build(prefab, project, { draco, textures: true });
  if (!geometry || prefab.scale.includes(0)) return { ...checked, shape: null };
  const glb = geometry.mesh && (await packShape(prefab.name || "This prefab", scene));
  const appearance = withRootScale<Appearance>(
    { shapeId: glb && shapeIdOf(glb), calibration, body: geometry.body },
    prefab.scale,
  );
  const markers = prefab.markers.length > 0 ? prefab.markers : geometry.markers;
  const suggested = suggestLayout(scaleGeometry({ ...geometry, markers }, prefab.scale), "left").offsets;
  const layout = { appearance, offsets: { ...suggested, ...offsetsInRoot(prefab) } };
  const triangles = shape.parts.reduce((sum, part) => sum + (part.collider ? 0 : part.triangles.length / 9), 0);
  return { ...checked, shape: { layout, glb, size: sizeInGame(appearance, shape), triangles } };
}
