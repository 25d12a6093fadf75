import type { Node } from "jsonc-parser";
import { markerKind, type Marker } from "@/lib/layout/markers";
import type { GameObject } from "./game-objects";
import { entriesOf, objectsIn, valueOf } from "./syntax";

function referencedIds(value: Node): string[] {
  return [value, ...objectsIn(value)].flatMap((item) => {
    const id: unknown = valueOf(item, "go")?.value;
    return typeof id === "string" ? [id.toLowerCase()] : [];
  });
}

/** What components say of other objects, through properties such as SeatPosition, Seats and ExitPoints. */
function kindsByReference(objects: GameObject[]): Map<string, Marker["kind"]> {
  const kinds = new Map<string, Marker["kind"]>();
  for (const [property, value] of objects.flatMap((object) => object.components).flatMap(entriesOf)) {
    const ids = referencedIds(value);
    const kind = ids.length > 0 && markerKind(property.replace(/s$/, ""));
    if (kind) for (const id of ids) kinds.set(id, kind);
  }
  return kinds;
}

/** The children that mark a seat or an exit, by reference or by name, in the file's order. */
export function markedObjects(objects: GameObject[]): { object: GameObject; kind: Marker["kind"] }[] {
  const referenced = kindsByReference(objects);
  const marked = objects.slice(1).flatMap((object) => {
    const byReference = referenced.get(String(valueOf(object.node, "__guid")?.value).toLowerCase());
    const kind = byReference ?? markerKind(object.name);
    return kind ? [{ object, kind, byReference }] : [];
  });
  // An object called "exit" that holds the exits is their folder.
  const folders = { seat: new Set<GameObject | null>(), exit: new Set<GameObject | null>() };
  for (const { object, kind } of marked) folders[kind].add(object.parent);
  return marked.filter(({ object, kind, byReference }) => byReference || !folders[kind].has(object));
}
