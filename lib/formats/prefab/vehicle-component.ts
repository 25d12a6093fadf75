import type { OffsetName } from "@/lib/vehicle/offsets";
import { PROPERTY_NAMES } from "@/lib/vehicle/vector-text";
import { propertyOf, type Property } from "./entities";
import type { Component, GameObject } from "./game-objects";
import { PrefabError } from "./prefab-error";
import { entriesOf, lineAt } from "./syntax";

export const VEHICLE_COMPONENT = "VehicleComponent";

const setsAnOffset = ({ entity }: Component): boolean =>
  Object.values(PROPERTY_NAMES).some((name) => propertyOf(entity, name));

/** The name of a helper, such as `FollowVehicleComponent`, may end the same way, so those with offsets come first. */
export function vehicleComponents(objects: GameObject[]): Component[] {
  const named = objects
    .flatMap(({ components }) => components)
    .filter(({ className }) => className.endsWith(VEHICLE_COMPONENT));
  const likely = named.filter((component) => component.className === VEHICLE_COMPONENT || setsAnOffset(component));
  return likely.length > 0 ? likely : named;
}

/** Why there is no one component to read or write, if that is so. */
export function componentProblem(components: Component[]): string | null {
  if (components.length === 0) return `This prefab has no ${VEHICLE_COMPONENT}.`;
  if (components.length === 1) return null;
  const places = components.slice(0, 5).map(({ entity }) => entity.instance ?? entity);
  const lines = places.map(({ file, node }) => lineAt(file.text, node.offset));
  const more = components.length > lines.length ? ", and more" : "";
  return `This prefab has ${components.length} ${VEHICLE_COMPONENT}s (lines ${lines.join(", ")}${more}), and a vehicle has one.`;
}

/** The value that the game uses, in whichever file decides it. */
export function offsetProperty({ entity }: Component, offset: OffsetName): Property | undefined {
  const name = PROPERTY_NAMES[offset];
  const declared = entriesOf(entity.node).filter(([key]) => key.toLowerCase() === name.toLowerCase());
  if (declared.length < 2) return propertyOf(entity, name);
  const lines = declared.slice(0, 2).map(([, node]) => lineAt(entity.file.text, node.offset));
  throw new PrefabError(`${name} is given twice, on lines ${lines.join(" and ")}. Remove one of them.`);
}
