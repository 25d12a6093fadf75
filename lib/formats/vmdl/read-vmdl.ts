import { Matrix4 } from "three";
import { sceneMatrix, transformPart } from "@/lib/formats/model/engine-space";
import type { Scene, ScenePart } from "@/lib/formats/model/scene";
import type { Project } from "@/lib/formats/project/project";
import { transformOf } from "@/lib/space/transform";
import { meshImporter } from "./mesh-files";
import { listed, readNodes } from "./nodes";
import type { VmdlOptions } from "./source";

export interface GameModel extends Scene {
  /** What a player collides with: a part for each hull, mesh or primitive. */
  colliders: ScenePart[];
}

/** Builds a model as the engine's compiler does. Only a fault in the .vmdl itself is an error. */
export async function readVmdl(path: string, project: Project, options: VmdlOptions): Promise<GameModel> {
  const source = { ...options, path, project };
  const root = await readNodes(source);
  const importMesh = meshImporter(source);
  const scale = listed(root, "ModelModifierList").reduce((all, { fields }) => all * fields.number("scale", 1), 1);
  const parts: ScenePart[] = [];
  for (const { fields } of listed(root, "RenderMeshList")) {
    const size = scale * fields.number("import_scale", 1);
    const placed = sceneMatrix(transformOf(fields.vector("import_translation"), fields.vector("import_rotation")));
    const matrix = new Matrix4().makeScale(size, size, size).multiply(placed);
    for (const part of (await importMesh(fields))?.parts ?? []) parts.push(transformPart(part, matrix));
  }
  return { parts, markers: [], colliders: [] };
}
