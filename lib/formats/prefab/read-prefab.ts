import type { Marker } from "@/lib/vehicle/markers";
import { mapOffsets, OFFSET_NAMES, type OffsetName, type OffsetOverrides } from "@/lib/vehicle/offsets";
import { IDENTITY, type Transform } from "@/lib/space/transform";
import { ONE, rounded, type Vec3 } from "@/lib/space/vector";
import { optional } from "./entities";
import { gameObjects, transformInRoot, type Component } from "./game-objects";
import { expandInstances } from "./instances";
import { PREFAB_LIMITS } from "./limits";
import { PrefabError } from "./prefab-error";
import { markedObjects } from "./prefab-markers";
import { readCollider, readRenderer, type Collider, type Renderer } from "./shape-components";
import type { PrefabFile } from "./syntax";
import { readVector } from "./values";
import { componentProblem, offsetProperty, VEHICLE_COMPONENT, vehicleComponents } from "./vehicle-component";

interface PrefabOffsets {
  /** Null where the file does not say or is malformed, and all null unless there is exactly one VehicleComponent. */
  offsets: OffsetOverrides;
  /** What is wrong with each offset that the engine would read as zero. */
  malformed: string[];
  /** The path of the file that decides each offset, where that is another prefab. */
  inheritedFrom: Partial<Record<OffsetName, string>>;
}

/** What the game spawns from a prefab. */
export interface Prefab extends PrefabOffsets {
  name: string;
  markers: Marker[];
  renderers: Renderer[];
  colliders: Collider[];
  /** The root's own, which the game applies to the body and the offsets alike. */
  scale: Vec3;
  /** Where the object that holds the offsets is, in the root's space. Nearly always it is the root. */
  holder: Transform;
  /** False for a prefab with no VehicleComponent, and for one that only holds vehicles, such as a car park. */
  isVehicle: boolean;
  /** Whether every prefab that it uses was read, and every renderer and collider placed. */
  isWhole: boolean;
  /** Why the offsets can be neither read nor written, if that is so. */
  problem: string | null;
  warnings: string[];
}

const MOST_FAULTS = 20;

function readOffsets(top: PrefabFile, component: Component | undefined): PrefabOffsets {
  const offsets: OffsetOverrides = mapOffsets(() => null);
  const result: PrefabOffsets = { offsets, malformed: [], inheritedFrom: {} };
  for (const name of component ? OFFSET_NAMES : []) {
    const property = offsetProperty(component!, name);
    const { file } = property ?? component!.entity;
    if (file !== top) result.inheritedFrom[name] = file.path;
    try {
      if (property && property.node.type !== "null") offsets[name] = readVector(property);
    } catch (error) {
      result.malformed.push((error as PrefabError).message);
    }
  }
  return result;
}

/** A malformed marker, renderer or collider is left out, with a warning. */
export function readPrefab(file: PrefabFile): Prefab {
  const { entities, missing } = expandInstances(file);
  const objects = gameObjects(entities);
  const root = objects[0]!;
  const warnings = [...missing];
  let faults = 0;

  function unlessMalformed<Value>(what: string, read: () => Value | null): Value[] {
    try {
      const value = read();
      return value === null ? [] : [value];
    } catch (error) {
      if (!(error instanceof PrefabError)) throw error;
      if (++faults > MOST_FAULTS)
        throw new PrefabError(`This prefab has over ${MOST_FAULTS} malformed values. ${error.message}`);
      warnings.push(`${what} is left out. ${error.message}`);
      return [];
    }
  }

  function shapeComponents<Value>(what: string, read: (component: Component) => Value | null): Value[] {
    const enabled = objects.flatMap(({ components }) => components.filter(({ enabled }) => enabled));
    return enabled.flatMap((component) =>
      unlessMalformed(what, () => {
        const value = read(component);
        if (!value || !component.owner.followsBone) return value;
        throw new PrefabError(`"${component.owner.name}" follows a bone, and the prefab does not say where that is.`);
      }),
    );
  }
  const renderers = shapeComponents("A model renderer", readRenderer);
  const colliders = shapeComponents("A collider", readCollider);
  const isWhole = warnings.length === 0;

  const components = vehicleComponents(objects);
  const problem = componentProblem(components);
  const component = problem ? undefined : components[0];
  if (component && component.owner !== root) {
    warnings.push(
      `The ${VEHICLE_COMPONENT} is on the child "${component.owner.name}", so its offsets are in that child's space.`,
    );
  }
  const offsets = readOffsets(file, component);
  const holder = component ? transformInRoot(component.owner) : IDENTITY;
  const wrapsOneVehicle =
    component !== undefined &&
    (holder.position.every((inches) => inches === 0) || OFFSET_NAMES.some((name) => !offsets.inheritedFrom[name]));

  const overridesUnreadBase =
    missing.length > 0 && root.components.length === 0 && /(Seat|Exit)Offset"/.test(file.text);

  const marked = markedObjects(objects);
  if (marked.length > PREFAB_LIMITS.markers) {
    warnings.push(`Only the first ${PREFAB_LIMITS.markers} of the ${marked.length} markers are used.`);
  }
  const markers = marked.slice(0, PREFAB_LIMITS.markers).flatMap(({ object, kind }) =>
    unlessMalformed(`The marker "${object.name}"`, () => ({
      name: object.name,
      kind,
      offset: rounded(transformInRoot(object).position),
    })),
  );

  return {
    ...offsets,
    name: root.name,
    markers,
    renderers,
    colliders,
    scale: unlessMalformed("The root's scale", () => optional(root.entity, "Scale", readVector))[0] ?? ONE,
    holder,
    isVehicle: wrapsOneVehicle || overridesUnreadBase || components.some(({ entity }) => !entity.isNested),
    isWhole,
    problem,
    warnings,
  };
}
