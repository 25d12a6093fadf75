import type { Node } from "jsonc-parser";
import { boundsOfPoints, centerOf, sizeOf } from "@/lib/layout/bounds";
import type { Box } from "@/lib/space/body";
import { pointToWorld } from "@/lib/space/transform";
import { add, multiply, rounded, ZERO } from "@/lib/space/vector";
import { componentsOfType, optional, transformInRoot, type GameObject } from "./game-objects";
import { PrefabError } from "./prefab-error";
import { lineAt, valueOf } from "./syntax";
import { readVector } from "./values";

export interface Collider {
  owner: GameObject;
  node: Node;
}

const HALVES = [-0.5, 0.5];

/** The box colliders that are switched on. Triggers stop nobody, so they count only when there is nothing else. */
export function boxColliders(objects: GameObject[]): { colliders: Collider[]; triggersOnly: boolean } {
  const enabled = componentsOfType(objects, "BoxCollider").filter(
    ({ owner, node }) => owner.enabled && valueOf(node, "__enabled")?.value !== false,
  );
  const solid = enabled.filter(({ node }) => valueOf(node, "IsTrigger")?.value !== true);
  return solid.length > 0
    ? { colliders: solid, triggersOnly: false }
    : { colliders: enabled, triggersOnly: enabled.length > 0 };
}

/** A collider in the root's space. One that is turned off the axes becomes the box around it. */
export function colliderBox(text: string, { owner, node }: Collider): Box {
  const center = optional(text, node, "Center", readVector) ?? ZERO;
  const scale = optional(text, node, "Scale", readVector) ?? ZERO;
  const transform = transformInRoot(text, owner);
  const corners = HALVES.flatMap((x) =>
    HALVES.flatMap((y) => HALVES.map((z) => pointToWorld(transform, add(center, multiply(scale, [x, y, z]))))),
  );
  const bounds = boundsOfPoints(corners);
  const size = rounded(sizeOf(bounds));
  if (size.every((side) => side > 0 && side < 1e6)) return { center: rounded(centerOf(bounds)), size };
  throw new PrefabError(`The BoxCollider on line ${lineAt(text, node.offset)} has no usable size.`);
}
