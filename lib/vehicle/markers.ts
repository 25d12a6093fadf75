import type { Vec3 } from "@/lib/space/vector";

/** A point that a model or prefab marks as a seat or an exit. */
export interface Marker {
  name: string;
  kind: "seat" | "exit";
  offset: Vec3;
}

const EXIT_WORDS = new Set(["exit", "entrance", "entry", "exitpoint", "dismount"]);
const SEAT_WORDS = new Set(["seat", "sit", "driver", "passenger", "driverseat", "passengerseat"]);
/** "Seat camera" and "Driver door" are near a seat, and are not one. */
const OTHER_WORDS = new Set(
  "belt cam camera collider door eye eyes foot hand handle ik light mirror sound trigger view wheel window".split(" "),
);

/** "DriverSeat_01" is driver and seat. */
export function nameWords(name: string): string[] {
  return (
    name
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z]+/g) ?? []
  );
}

export function markerKind(name: string): Marker["kind"] | null {
  const words = nameWords(name);
  if (words.some((word) => EXIT_WORDS.has(word))) return "exit";
  if (words.some((word) => OTHER_WORDS.has(word))) return null;
  return words.some((word) => SEAT_WORDS.has(word)) ? "seat" : null;
}
