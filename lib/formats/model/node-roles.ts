import { markerKind, nameWords, type Marker } from "@/lib/vehicle/markers";

type Extras = Record<string, unknown>;

const HELPER_WORDS = new Set(["collision", "collider", "physics", "phys", "hitbox", "colonly", "convcolonly"]);
const HELPER_PREFIX = /^(UCX|UBX|USP|UCP|COL)_/i;

/** Whether a mesh is there for physics and is not meant to be seen. */
export function isHelper(name: string, extras: Extras = {}): boolean {
  return (
    extras.helper === true ||
    extras.data === "collision" ||
    HELPER_PREFIX.test(name) ||
    nameWords(name).some((word) => HELPER_WORDS.has(word))
  );
}

/** For a node with no mesh in or under it. A mesh called "Seat" is upholstery, and marks nothing. */
export function emptyNodeKind(name: string, extras: Extras = {}): Marker["kind"] | null {
  return extras.data === "seat" || extras.data === "exit" ? extras.data : markerKind(name);
}
