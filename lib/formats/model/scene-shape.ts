import { MODEL_LIMITS } from "./limits";
import { triangleCount, type Scene, type Surface } from "./scene";
import { METRES_PER_INCH, type Shape } from "./shape";

/** Calibrations hide parts by name, so no two may share one. */
export function uniqueNames(): (wanted: string) => string {
  const taken = new Set<string>();
  return (wanted) => {
    const base =
      wanted
        .replace(/\p{Cc}/gu, "")
        .slice(0, MODEL_LIMITS.nameLength)
        .replace(/\p{Cs}/gu, "")
        .trim() || "Part";
    let name = base;
    for (let copy = 2; taken.has(name); copy++) name = `${base} ${copy}`;
    taken.add(name);
    return name;
  };
}

function engineTriangles(surfaces: Surface[]): Float32Array {
  const triangles = new Float32Array(surfaces.reduce((sum, { geometry }) => sum + triangleCount(geometry) * 9, 0));
  let at = 0;
  for (const { geometry } of surfaces) {
    const positions = geometry.getAttribute("position");
    for (let corner = 0; corner < triangleCount(geometry) * 3; corner++) {
      const vertex = geometry.index?.getX(corner) ?? corner;
      triangles[at++] = positions.getZ(vertex) / METRES_PER_INCH;
      triangles[at++] = positions.getX(vertex) / METRES_PER_INCH;
      triangles[at++] = positions.getY(vertex) / METRES_PER_INCH;
    }
  }
  return triangles;
}

/** What `readShape` would find in the scene's GLB, without the cost of packing one. */
export function shapeOfScene({ parts, markers, partial }: Scene): Shape {
  const unique = uniqueNames();
  return {
    partial,
    parts: parts.map(({ name, helper, collider = false, surfaces }) => ({
      name: unique(name),
      helper,
      collider,
      triangles: engineTriangles(surfaces),
    })),
    markers: markers.map(({ name, kind, position: [x, y, z] }) => ({
      name: unique(name),
      kind,
      offset: [z / METRES_PER_INCH, x / METRES_PER_INCH, y / METRES_PER_INCH],
    })),
  };
}
