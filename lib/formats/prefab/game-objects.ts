import type { Node } from "jsonc-parser";
import { IDENTITY, transformToWorld, type Transform } from "@/lib/space/transform";
import { objectsIn, valueOf, type PrefabSyntax } from "./syntax";
import { readRotation, readVector, type Located } from "./values";

export interface GameObject {
  node: Node;
  name: string;
  parent: GameObject | null;
  /** False if it or any object above it is switched off. */
  enabled: boolean;
  components: Node[];
  /** Kept by `transformInRoot`, so that a parent is read once however many children it has. */
  inRoot?: Transform;
}

/** Every game object, parents first, beginning with the root. */
export function gameObjects({ rootObject }: PrefabSyntax): GameObject[] {
  const objects: GameObject[] = [];
  function collect(node: Node, parent: GameObject | null): void {
    const name: unknown = valueOf(node, "Name")?.value;
    const object: GameObject = {
      node,
      name: typeof name === "string" ? name : "",
      parent,
      enabled: !parent || (parent.enabled && valueOf(node, "Enabled")?.value !== false),
      components: objectsIn(valueOf(node, "Components")),
    };
    objects.push(object);
    for (const child of objectsIn(valueOf(node, "Children"))) collect(child, object);
  }
  collect(rootObject, null);
  return objects;
}

/** The engine falls back to the bare class name, so the namespace does not matter. */
export function componentsOfType(objects: GameObject[], className: string): { owner: GameObject; node: Node }[] {
  const matches = (node: Node): boolean => String(valueOf(node, "__type")?.value).split(".").at(-1) === className;
  return objects.flatMap((owner) => owner.components.filter(matches).map((node) => ({ owner, node })));
}

/** Reads a property if it is there and not null. */
export function optional<Value>(
  text: string,
  object: Node,
  name: string,
  read: (value: Located) => Value,
): Value | null {
  const node = valueOf(object, name);
  return node && node.type !== "null" ? read({ text, node }) : null;
}

/**
 * An object's transform in the root's space, where offsets are: the root's own transform is no part of it. Only the
 * objects on the way are read, so oddities elsewhere do no harm.
 */
export function transformInRoot(text: string, object: GameObject): Transform {
  const { node, parent } = object;
  if (!parent) return IDENTITY;
  object.inRoot ??= transformToWorld(transformInRoot(text, parent), {
    position: optional(text, node, "Position", readVector) ?? IDENTITY.position,
    rotation: optional(text, node, "Rotation", readRotation) ?? IDENTITY.rotation,
    scale: optional(text, node, "Scale", readVector) ?? IDENTITY.scale,
  });
  return object.inRoot;
}
