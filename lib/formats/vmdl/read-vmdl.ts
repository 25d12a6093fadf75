import { Vector3 } from "three";
import { checkCount } from "@/lib/formats/model/limits";
import type { Scene, SceneMarker, ScenePart } from "@/lib/formats/model/scene";
import type { Project } from "@/lib/formats/project/project";
import { markerKind } from "@/lib/vehicle/markers";
import { startBuild, type Build } from "./build";
import { buildColliders } from "./colliders";
import { paintMeshes } from "./materials";
import { listed, readNodes } from "./nodes";
import { moved } from "./placement";
import { placeMeshes } from "./render-meshes";
import { once, type Lacks, type VmdlOptions } from "./source";
import { visibleMeshes } from "./visible-meshes";

export interface GameModel extends Scene {
  /** What a player collides with: a part for each hull, mesh or primitive. */
  colliders: ScenePart[];
  lacks: Lacks;
}

function attachments({ nodes, skeleton, modifiers }: Build): SceneMarker[] {
  return listed(nodes, "AttachmentList").flatMap(({ fields }) => {
    const name = fields.text("name");
    const kind = markerKind(name);
    if (!kind) return [];
    const matrix = skeleton
      .parentOf(fields)
      .multiply(moved(fields.vector("relative_origin")))
      .premultiply(modifiers);
    return { name, kind, position: new Vector3().setFromMatrixPosition(matrix).toArray() };
  });
}

/** Builds a model as the engine's compiler does. A fault in a file that it names is a warning; the rest still shows. */
export async function readVmdl(path: string, project: Project, options: VmdlOptions): Promise<GameModel> {
  const source = { ...options, path, project, lacks: { parts: false, colliders: false }, warn: once(options.warn) };
  const nodes = await readNodes(source);
  const build = startBuild(nodes, source);

  const meshes = await placeMeshes(visibleMeshes(nodes, options.bodyGroups), build);
  const colliders = await buildColliders(build);
  if (options.textures) await paintMeshes(meshes, build);

  // A file that is imported several times brings its markers each time.
  const named = [...meshes.flatMap(({ markers }) => markers), ...attachments(build)];
  const markers = [...new Map(named.map((marker) => [marker.name, marker])).values()];
  checkCount(path, "markers", markers.length);
  return { parts: meshes.flatMap(({ parts }) => parts), markers, colliders, lacks: source.lacks };
}
