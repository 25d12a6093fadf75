import { Color, SRGBColorSpace, Vector3, type BufferGeometry } from "three";
import { fromEngine, sceneMatrix, transformMarker, transformPart } from "@/lib/formats/model/engine-space";
import { baseName, extensionOf } from "@/lib/formats/model/files";
import { checkCount, MODEL_LIMITS } from "@/lib/formats/model/limits";
import { ModelError } from "@/lib/formats/model/model-error";
import { triangleCount, type Paint, type Scene, type SceneMarker, type ScenePart } from "@/lib/formats/model/scene";
import { boxSolid, capsuleSolid, cylinderSolid, hullSolid, solidPart, sphereSolid } from "@/lib/formats/model/solids";
import type { Prefab } from "@/lib/formats/prefab/read-prefab";
import type { Collider, ColliderShape, ModelReference } from "@/lib/formats/prefab/shape-components";
import { readVmdl, type GameModel } from "@/lib/formats/vmdl/read-vmdl";
import type { VmdlOptions } from "@/lib/formats/vmdl/source";
import { multiply, type Vec3 } from "@/lib/space/vector";
import type { Project } from "./project";

export type BuildOptions = Pick<VmdlOptions, "draco" | "textures">;

/** The mask that leaves each body group at its default. */
const ALL_BODY_GROUPS = 2n ** 64n - 1n;

/** A .vmdl or a prefab as the game builds it. Its colliders are among the scene's parts. */
export interface BuiltModel {
  scene: Scene;
  warnings: string[];
}

function assemble(file: string, visible: ScenePart[], colliders: ScenePart[], markers: SceneMarker[]): Scene {
  const parts = [
    // The engine draws every render mesh, whatever it is called.
    ...visible.map((part) => ({ ...part, helper: false, collider: false })),
    ...colliders.map((part) => ({ ...part, helper: true, collider: true })),
  ];
  checkCount(file, "parts", parts.length);
  checkCount(file, "triangles", trianglesIn(parts));
  return { parts, markers: markers.slice(0, MODEL_LIMITS.markers), isInInches: true };
}

function trianglesIn(parts: ScenePart[]): number {
  return parts.flatMap(({ surfaces }) => surfaces).reduce((sum, { geometry }) => sum + triangleCount(geometry), 0);
}

export async function buildVmdl(path: string, project: Project, options: BuildOptions): Promise<BuiltModel> {
  const warnings = new Set<string>();
  const model = await readVmdl(path, project, { ...options, warn: (sentence) => warnings.add(sentence) });
  const scene = assemble(baseName(path), model.parts, model.colliders, model.markers);
  const partial = model.lacks.colliders || (model.colliders.length === 0 && model.lacks.parts);
  return { scene: { ...scene, partial }, warnings: [...warnings] };
}

function solidOf(shape: Exclude<ColliderShape, { kind: "model" }>): BufferGeometry {
  switch (shape.kind) {
    case "box":
      return boxSolid(shape.center, shape.size);
    case "sphere":
      return sphereSolid(shape.center, shape.radius);
    case "capsule":
      return capsuleSolid(shape.start, shape.end, shape.radius);
    case "cylinder":
      return cylinderSolid(shape.start, shape.end, shape.radius, shape.endRadius);
    case "hull":
      return hullSolid(shape.points);
  }
}

function tinted(parts: ScenePart[], tint: Vec3): ScenePart[] {
  if (tint.every((share) => share === 1)) return parts;
  const { r, g, b } = new Color().setRGB(...tint, SRGBColorSpace);
  const paintOver = (paint: Paint): Paint => ({ ...paint, color: multiply(paint.color, [r, g, b]) });
  return parts.map((part) => ({
    ...part,
    surfaces: part.surfaces.map((surface) => ({ ...surface, paint: paintOver(surface.paint) })),
  }));
}

/** Reads each model once, however many renderers and colliders name it. One that cannot be read is null, and warned of. */
function modelReader(
  project: Project,
  options: BuildOptions,
  warn: (sentence: string) => void,
): (model: ModelReference, bodyGroups?: bigint) => Promise<GameModel | null> {
  const models = new Map<string, GameModel | null>();

  async function read({ reference, namedAt }: ModelReference, bodyGroups?: bigint): Promise<GameModel | null> {
    const subject = `The model ${reference}, which ${namedAt} names,`;
    const path = extensionOf(reference) === ".vmdl" ? await project.find(reference) : undefined;
    try {
      if (path) return await readVmdl(path, project, { ...options, bodyGroups, warn });
      warn(`${subject} is not in the project. A model from the cloud or from the engine has no source to show.`);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      warn(`${subject} cannot be shown. ${error.message}`);
    }
    return null;
  }

  return async (model: ModelReference, bodyGroups = ALL_BODY_GROUPS): Promise<GameModel | null> => {
    const key = `${bodyGroups} ${model.reference.toLowerCase()}`;
    if (!models.has(key)) models.set(key, await read(model, bodyGroups));
    return models.get(key)!;
  };
}

/** Every enabled renderer and collider, in the root's space. What cannot be read is named, and the rest still shows. */
export async function buildPrefab(prefab: Prefab, project: Project, options: BuildOptions): Promise<BuiltModel> {
  const warnings = new Set<string>();
  const modelOf = modelReader(project, options, (sentence) => warnings.add(sentence));
  const lacks = { parts: false, colliders: false };
  let triangles = 0;

  function place(parts: ScenePart[], { name, transform }: Pick<Collider, "name" | "transform">): ScenePart[] {
    checkCount(prefab.name || "This prefab", "triangles", (triangles += trianglesIn(parts)));
    const matrix = sceneMatrix(transform);
    return parts.map((part) => ({ ...transformPart(part, matrix), name: name ? `${name}: ${part.name}` : part.name }));
  }

  async function partsOf(collider: Collider): Promise<ScenePart[]> {
    const { shape } = collider;
    if (shape.kind === "hull" && shape.points.length < 4) return [];
    if (shape.kind !== "model") return place([solidPart(`${shape.kind} collider`, solidOf(shape))], collider);
    const model = await modelOf(shape.model);
    lacks.colliders ||= model?.lacks.colliders ?? true;
    return place(model?.colliders ?? [], collider);
  }

  const visible: ScenePart[] = [];
  const markers = prefab.markers.map(({ name, kind, offset }): SceneMarker => ({
    name,
    kind,
    position: new Vector3(...offset).applyMatrix4(fromEngine()).toArray(),
  }));
  for (const renderer of prefab.renderers) {
    const model = await modelOf(renderer.model, renderer.bodyGroups);
    lacks.parts ||= model?.lacks.parts ?? true;
    visible.push(...place(tinted(model?.parts ?? [], renderer.tint), renderer));
    markers.push(...(model?.markers ?? []).map((marker) => transformMarker(marker, sceneMatrix(renderer.transform))));
  }

  const colliders: ScenePart[] = [];
  for (const collider of prefab.colliders) if (!collider.isTrigger) colliders.push(...(await partsOf(collider)));
  if (visible.length + colliders.length === 0) {
    for (const collider of prefab.colliders) colliders.push(...(await partsOf(collider)));
    if (colliders.length > 0)
      warnings.add("Every collider here is a trigger, so the body may be larger than the vehicle.");
  }
  const partial = !prefab.isWhole || lacks.colliders || (colliders.length === 0 && lacks.parts);
  const scene = assemble(prefab.name || "This prefab", visible, colliders, markers);
  return { scene: { ...scene, partial }, warnings: [...warnings] };
}
