import type { Marker } from "@/lib/layout/markers";
import type { OffsetName, OffsetOverrides } from "@/lib/layout/offsets";
import { engineVector } from "@/lib/layout/vector-text";
import { MAX_BODY_BOXES, type Body, type Box } from "@/lib/space/body";
import { IDENTITY, type Transform } from "@/lib/space/transform";
import { ONE, rounded, type Vec3 } from "@/lib/space/vector";
import { boxColliders, colliderBox } from "./box-colliders";
import { componentsOfType, gameObjects, optional, transformInRoot } from "./game-objects";
import { PREFAB_LIMITS } from "./limits";
import { PrefabError } from "./prefab-error";
import { markedObjects } from "./prefab-markers";
import { parsePrefab, valueOf } from "./syntax";
import { readVector } from "./values";
import { componentProblem, offsetNode, VEHICLE_COMPONENT } from "./vehicle-component";

export interface Prefab {
  name: string;
  /** Null where the file does not say, and all null unless there is exactly one VehicleComponent. */
  offsets: OffsetOverrides;
  markers: Marker[];
  /** From the box colliders. */
  body: Body | null;
  /** The root's own, which the game applies to the body and the offsets alike. */
  scale: Vec3;
  /** Where the object that holds the offsets is, in the root's space. Nearly always it is the root. */
  holder: Transform;
  vehicleComponents: number;
  /** Why the offsets can be neither read nor written, if that is so. It is among the warnings too. */
  problem: string | null;
  warnings: string[];
}

const MOST_FAULTS = 20;

function volume({ size }: Box): number {
  return size[0] * size[1] * size[2];
}

/** A malformed offset is an error. A malformed marker or collider is left out, with a warning. */
export function readPrefab(bytes: Uint8Array): Prefab {
  const syntax = parsePrefab(bytes, "utf-8");
  const { text } = syntax;
  const objects = gameObjects(syntax);
  const root = objects[0]!;
  const warnings: string[] = [];
  let faults = 0;

  function unlessMalformed<Value>(what: string, read: () => Value): Value[] {
    try {
      return [read()];
    } catch (error) {
      if (!(error instanceof PrefabError)) throw error;
      if (++faults > MOST_FAULTS)
        throw new PrefabError(`This prefab has over ${MOST_FAULTS} malformed values. ${error.message}`);
      warnings.push(`${what} is left out. ${error.message}`);
      return [];
    }
  }

  const components = componentsOfType(objects, VEHICLE_COMPONENT);
  const problem = componentProblem(text, components);
  const component = problem ? undefined : components[0];
  if (problem) warnings.push(problem);
  if (component && component.owner !== root) {
    warnings.push(
      `The ${VEHICLE_COMPONENT} is on the child "${component.owner.name}", so its offsets are in that child's space.`,
    );
  }
  if (objects.some(({ node }) => valueOf(node, "__Prefab"))) {
    warnings.push("This prefab uses other prefabs, whose contents are not in this file.");
  }
  function offset(name: OffsetName): Vec3 | null {
    const node = component && offsetNode(text, component.node, name);
    return node && node.type !== "null" ? readVector({ text, node }) : null;
  }
  const offsets = {
    driverSeatOffset: offset("driverSeatOffset"),
    passengerSeatOffset: offset("passengerSeatOffset"),
    exitOffset: offset("exitOffset"),
  };

  const marked = markedObjects(objects);
  if (marked.length > PREFAB_LIMITS.markers) {
    warnings.push(`Only the first ${PREFAB_LIMITS.markers} of the ${marked.length} markers are used.`);
  }
  const markers = marked.slice(0, PREFAB_LIMITS.markers).flatMap(({ object, kind }) =>
    unlessMalformed(`The marker "${object.name}"`, () => ({
      name: object.name,
      kind,
      offset: rounded(transformInRoot(text, object).position),
    })),
  );

  const { colliders, triggersOnly } = boxColliders(objects);
  const boxes = colliders.flatMap((collider) => unlessMalformed("A collider", () => colliderBox(text, collider)));
  if (triggersOnly) warnings.push("Every box collider here is a trigger, so the body may be larger than the vehicle.");
  if (boxes.length > MAX_BODY_BOXES) {
    warnings.push(`Only the ${MAX_BODY_BOXES} largest of the ${boxes.length} box colliders are used.`);
    boxes.sort((a, b) => volume(b) - volume(a)).length = MAX_BODY_BOXES;
  }

  const scale = unlessMalformed("The root's scale", () => optional(text, root.node, "Scale", readVector))[0] ?? ONE;
  if (scale.some((factor) => factor !== 1)) {
    warnings.push(`The root is scaled by ${engineVector(scale)}, and in the game so are its body and its offsets.`);
  }
  const body = boxes.length > 0 ? { boxes } : null;
  const holder = component ? transformInRoot(text, component.owner) : IDENTITY;
  return {
    name: root.name,
    offsets,
    markers,
    body,
    scale,
    holder,
    vehicleComponents: components.length,
    problem,
    warnings,
  };
}
