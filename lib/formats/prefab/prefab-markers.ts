import type { Node } from "jsonc-parser";
import { markerKind, type Marker } from "@/lib/vehicle/markers";
import type { GameObject } from "./game-objects";
import { objectsIn, textOf, valueOf } from "./syntax";

function referencedIds(value: Node): string[] {
  return [value, ...objectsIn(value)].map((item) => textOf(valueOf(item, "go")).toLowerCase()).filter(Boolean);
}

/** What components say of other objects, through properties such as SeatPosition, Seats and ExitPoints. */
function kindsByReference(objects: GameObject[]): Map<string, Marker["kind"]> {
  const kinds = new Map<string, Marker["kind"]>();
  for (const { entity } of objects.flatMap((object) => object.components)) {
    for (const { name, node } of entity.properties.values()) {
      const ids = referencedIds(node);
      const kind = ids.length > 0 && markerKind(name.replace(/s$/, ""));
      if (kind) for (const id of ids) kinds.set(id, kind);
    }
  }
  return kinds;
}

/** The children that mark a seat or an exit, by reference or by name, in the file's order. */
export function markedObjects(objects: GameObject[]): { object: GameObject; kind: Marker["kind"] }[] {
  const referenced = kindsByReference(objects);
  const marked = objects.slice(1).flatMap((object) => {
    const byReference = object.entity.ids.map((id) => referenced.get(id)).find(Boolean);
    const kind = byReference ?? markerKind(object.name);
    return kind && !object.followsBone ? [{ object, kind, byReference }] : [];
  });
  // An object called "exit" that holds the exits is their folder.
  const folders = { seat: new Set<GameObject | null>(), exit: new Set<GameObject | null>() };
  for (const { object, kind } of marked) folders[kind].add(object.parent);
  return marked.filter(({ object, kind, byReference }) => byReference || !folders[kind].has(object));
}
