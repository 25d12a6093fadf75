import { IDENTITY, transformToWorld, type Transform } from "@/lib/space/transform";
import { optional, plainValue, type Entity } from "./entities";
import { PREFAB_LIMITS } from "./limits";
import { PrefabError } from "./prefab-error";
import { readRotation, readVector } from "./values";

export interface GameObject {
  entity: Entity;
  name: string;
  parent: GameObject | null;
  /** False if it or any object above it is switched off. */
  enabled: boolean;
  /** Whether the game places it, or an object above it, on a model's bone or attachment. The file does not say where. */
  followsBone: boolean;
  components: Component[];
  /** Kept by `transformInRoot`, so that a parent is read once however many children it has. */
  inRoot?: Transform;
}

export interface Component {
  entity: Entity;
  /** The engine falls back to the bare class name, so the namespace does not matter. */
  className: string;
  owner: GameObject;
  enabled: boolean;
}

const FLAGS = { bone: 4, attachment: 8, proceduralBone: 1024, editorOnly: 2048 };

function hasFlag(entity: Entity, flag: keyof typeof FLAGS): boolean {
  return (Number(plainValue(entity, "Flags")) & FLAGS[flag]) !== 0;
}

/** Older editors left `Enabled` out of an object that was off. One with no id was typed by hand, and counts as on. */
function isSwitchedOn(entity: Entity): boolean {
  return (plainValue(entity, "Enabled") ?? entity.ids[0] === "") === true;
}

/** Every object that the game spawns, parents first, beginning with the root. Editor-only ones are not among them. */
export function gameObjects(entities: Entity[]): GameObject[] {
  const held = new Map<Entity | null, Entity[]>();
  for (const entity of entities)
    (held.get(entity.parent) ?? held.set(entity.parent, []).get(entity.parent)!).push(entity);
  const objects: GameObject[] = [];

  function collect(entity: Entity, parent: GameObject | null, depth: number): void {
    if (depth > PREFAB_LIMITS.depth)
      throw new PrefabError(`This prefab is nested more than ${PREFAB_LIMITS.depth} deep.`);
    const isOnBone = hasFlag(entity, "attachment") || (hasFlag(entity, "bone") && !hasFlag(entity, "proceduralBone"));
    const object: GameObject = {
      entity,
      name: String(plainValue(entity, "Name") ?? ""),
      parent,
      enabled: !parent || (parent.enabled && isSwitchedOn(entity)),
      followsBone: parent !== null && (parent.followsBone || isOnBone),
      components: [],
    };
    objects.push(object);
    for (const child of held.get(entity) ?? []) {
      if (child.kind === "Component") object.components.push(componentOf(child, object));
      else if (!hasFlag(child, "editorOnly")) collect(child, object, depth + 1);
    }
  }
  collect(entities[0]!, null, 0);
  return objects;
}

function componentOf(entity: Entity, owner: GameObject): Component {
  const className = String(plainValue(entity, "__type")).split(".").at(-1)!;
  return { entity, className, owner, enabled: owner.enabled && plainValue(entity, "__enabled") !== false };
}

/**
 * An object's transform in the root's space, where offsets are: the root's own transform is no part of it. Only the
 * objects on the way are read, so oddities elsewhere do no harm.
 */
export function transformInRoot(object: GameObject): Transform {
  const { entity, parent } = object;
  if (!parent) return IDENTITY;
  object.inRoot ??= transformToWorld(transformInRoot(parent), {
    position: optional(entity, "Position", readVector) ?? IDENTITY.position,
    rotation: optional(entity, "Rotation", readRotation) ?? IDENTITY.rotation,
    scale: optional(entity, "Scale", readVector) ?? IDENTITY.scale,
  });
  return object.inRoot;
}
