import type { Matrix4 } from "three";
import { transformPart } from "@/lib/formats/model/engine-space";
import { checkCount } from "@/lib/formats/model/limits";
import { triangleCount, type ScenePart } from "@/lib/formats/model/scene";
import { meshImporter, type ImportMesh } from "./mesh-files";
import type { ModelNode } from "./nodes";
import { modifierMatrix } from "./placement";
import { Skeleton } from "./skeleton";
import type { Source } from "./source";

/** What a model's meshes, colliders and markers are all built from. */
export interface Build extends Source {
  nodes: ModelNode[];
  importMesh: ImportMesh;
  skeleton: Skeleton;
  modifiers: Matrix4;
}

export function startBuild(nodes: ModelNode[], source: Source): Build {
  const [skeleton, modifiers] = [new Skeleton(nodes, source), modifierMatrix(nodes, source)];
  return { ...source, nodes, importMesh: meshImporter(source), skeleton, modifiers };
}

export type Place = (part: ScenePart, matrix: Matrix4) => ScenePart;

/** Counts before it copies, since a small file can name a large mesh any number of times. */
export function placer(path: string): Place {
  let [parts, triangles] = [0, 0];
  return (part, matrix) => {
    checkCount(path, "parts", ++parts);
    for (const { geometry } of part.surfaces) checkCount(path, "triangles", (triangles += triangleCount(geometry)));
    return transformPart(part, matrix);
  };
}
