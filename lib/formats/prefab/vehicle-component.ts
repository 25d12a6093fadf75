import type { Node } from "jsonc-parser";
import type { OffsetName } from "@/lib/layout/offsets";
import { PROPERTY_NAMES } from "@/lib/layout/vector-text";
import { PrefabError } from "./prefab-error";
import { lineAt, valuesOf } from "./syntax";

export const VEHICLE_COMPONENT = "VehicleComponent";

/** Why there is no one component to read or write, if that is so. */
export function componentProblem(text: string, components: { node: Node }[]): string | null {
  if (components.length === 0) return `This prefab has no ${VEHICLE_COMPONENT}.`;
  if (components.length === 1) return null;
  const lines = components.slice(0, 5).map(({ node }) => lineAt(text, node.offset));
  const more = components.length > lines.length ? ", and more" : "";
  return `This prefab has ${components.length} ${VEHICLE_COMPONENT}s (lines ${lines.join(", ")}${more}), and a vehicle has one.`;
}

export function offsetNode(text: string, component: Node, name: OffsetName): Node | undefined {
  const [first, second] = valuesOf(component, PROPERTY_NAMES[name]);
  if (!first || !second) return first;
  const lines = `${lineAt(text, first.offset)} and ${lineAt(text, second.offset)}`;
  throw new PrefabError(`${PROPERTY_NAMES[name]} is given twice, on lines ${lines}. Remove one of them.`);
}
