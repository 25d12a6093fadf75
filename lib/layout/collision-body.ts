import { MAX_BODY_BOXES, type Body } from "@/lib/space/body";
import { boundsOfPoints, centerOf, sizeOf, type Box } from "@/lib/space/box";
import { rounded } from "@/lib/space/vector";
import { fitBody } from "./fit-body";

const TOLERANCE = 0.01;
/** Boxes that are kept for the colliders that are not boxes, however many are. */
const LEAST_FITTED = 16;
const PROP_WIDTH = 0.1;

/** The box that a collider is, if it is one and lies along the axes. */
function asBox(triangles: Float32Array): Box | null {
  const bounds = boundsOfPoints([triangles]);
  const corners = new Set<string>();
  for (let at = 0; at < triangles.length; at += 3) {
    const sides = [0, 1, 2].map((axis) =>
      [bounds.min, bounds.max].findIndex((corner) => Math.abs(corner[axis]! - triangles[at + axis]!) < TOLERANCE),
    );
    if (sides.includes(-1)) return null;
    corners.add(sides.join());
  }
  return corners.size === 8 ? { center: rounded(centerOf(bounds)), size: rounded(sizeOf(bounds)) } : null;
}

function joinTriangles(runs: Float32Array[]): Float32Array {
  const joined = new Float32Array(runs.reduce((sum, run) => sum + run.length, 0));
  let at = 0;
  for (const run of runs) {
    joined.set(run, at);
    at += run.length;
  }
  return joined;
}

/**
 * The body that colliders make. Wheels seldom have colliders, and the ground is taken to be at a body's lowest point,
 * so a thin prop reaches down from the lowest box to `ground`.
 */
export function collisionBody(colliders: Float32Array[], ground = Infinity): Body {
  const room = MAX_BODY_BOXES - 1;
  const boxes: Box[] = [];
  const others: Float32Array[] = [];
  for (const triangles of colliders) {
    const box = boxes.length < room - LEAST_FITTED && asBox(triangles);
    if (box) boxes.push(box);
    else others.push(triangles);
  }
  if (others.length > 0) boxes.push(...fitBody(joinTriangles(others), room - boxes.length).boxes);

  const underside = ({ center, size }: Box): number => center[2] - size[2] / 2;
  const lowest = boxes.reduce((a, b) => (underside(b) < underside(a) ? b : a));
  const height = underside(lowest) - ground;
  if (height > PROP_WIDTH) {
    const [x, y] = lowest.center;
    boxes.push({ center: rounded([x, y, ground + height / 2]), size: rounded([PROP_WIDTH, PROP_WIDTH, height]) });
  }
  return { boxes };
}
