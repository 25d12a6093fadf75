import { entriesOf, textOf, valueOf, type Located } from "./syntax";

export interface Property extends Located {
  name: string;
}

/** A game object or a component. It is located where it is declared, and each property where it was last set. */
export interface Entity extends Located {
  kind: "GameObject" | "Component";
  /** Its id in each prefab from its own outwards. A patch knows it by the last. */
  ids: string[];
  /** By lower-case name. */
  properties: Map<string, Property>;
  /** Null for the root, and for what a patch has removed. */
  parent: Entity | null;
  /** The outermost instance that it comes through, and its id in that instance's patch. */
  instance?: Located & { id: string };
  /** Whether it comes from an instance below the root, and not from a prefab that the root is a variant of. */
  isNested?: boolean;
}

export function declaredEntity(kind: Entity["kind"], { file, node }: Located, parent: Entity | null): Entity {
  const id = textOf(valueOf(node, "__guid") ?? valueOf(node, "Id")).toLowerCase();
  const entity: Entity = { kind, file, node, parent, ids: [id], properties: new Map() };
  for (const [name, value] of entriesOf(node)) setProperty(entity, { file, node: value, name });
  return entity;
}

export function setProperty(entity: Entity, property: Property): void {
  entity.properties.set(property.name.toLowerCase(), property);
}

export function propertyOf(entity: Entity, name: string): Property | undefined {
  return entity.properties.get(name.toLowerCase());
}

/** A property that is a string, a number or a boolean. */
export function plainValue(entity: Entity, name: string): unknown {
  return propertyOf(entity, name)?.node.value;
}

/** Reads a property if it is there and not null. */
export function optional<Value>(entity: Entity, name: string, read: (property: Property) => Value): Value | null {
  const property = propertyOf(entity, name);
  return property && property.node.type !== "null" ? read(property) : null;
}
