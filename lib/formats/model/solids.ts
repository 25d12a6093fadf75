// Closed surfaces for colliders. They take the engine's axes and inches, and give a scene's.
import {
  BoxGeometry,
  BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  Matrix4,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import { ConvexGeometry } from "three/examples/jsm/geometries/ConvexGeometry.js";
import { add, distance, subtract, times, type Vec3 } from "@/lib/space/vector";
import { fromEngine } from "./engine-space";
import { bake, PLAIN_PAINT, type ScenePart } from "./scene";

/** With this many sides, a circle of 20 inches is out by a sixth of an inch. */
const SIDES = 24;

function placed(geometry: BufferGeometry, center: Vec3): BufferGeometry {
  return bake(geometry.deleteAttribute("uv"), fromEngine().multiply(new Matrix4().makeTranslation(...center)));
}

/** Three builds round shapes along Y. */
function between(geometry: BufferGeometry, start: Vec3, end: Vec3): BufferGeometry {
  const axis = new Vector3(...subtract(end, start)).normalize();
  if (axis.lengthSq() > 0) geometry.applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), axis));
  return placed(geometry, times(add(start, end), 0.5));
}

export function boxSolid(center: Vec3, size: Vec3): BufferGeometry {
  return placed(new BoxGeometry(Math.abs(size[0]), Math.abs(size[1]), Math.abs(size[2])), center);
}

export function sphereSolid(center: Vec3, radius: number): BufferGeometry {
  return placed(new SphereGeometry(Math.abs(radius), SIDES, SIDES / 2), center);
}

/** `start` and `end` are the middles of its two caps. */
export function capsuleSolid(start: Vec3, end: Vec3, radius: number): BufferGeometry {
  return between(new CapsuleGeometry(Math.abs(radius), distance(start, end), SIDES / 4, SIDES), start, end);
}

export function cylinderSolid(start: Vec3, end: Vec3, radius: number, endRadius = radius): BufferGeometry {
  return between(new CylinderGeometry(endRadius, radius, distance(start, end), SIDES), start, end);
}

/** The convex hull of points in the engine's space. */
export function hullSolid(points: readonly Vec3[]): BufferGeometry {
  return bake(new ConvexGeometry(points.map((point) => new Vector3(...point))), fromEngine());
}

/** The convex hull of geometries that are already in a scene. */
export function hullAround(geometries: readonly BufferGeometry[]): BufferGeometry {
  return new ConvexGeometry(
    geometries.flatMap((geometry) => {
      const positions = geometry.getAttribute("position");
      return Array.from({ length: positions.count }, (_, at) => new Vector3().fromBufferAttribute(positions, at));
    }),
  );
}

export function solidPart(name: string, geometry: BufferGeometry): ScenePart {
  return { name, meshName: name, helper: true, surfaces: [{ geometry, paint: PLAIN_PAINT }] };
}
