import { ShapeUtils, Vector2, Vector3 } from "three";
import { checkCount } from "./limits";

/** Newell's method, which also suits a face that is concave or not quite flat. */
function faceNormal(points: Vector3[]): Vector3 {
  const normal = new Vector3();
  const edge = new Vector3();
  for (const [at, point] of points.entries()) normal.add(edge.crossVectors(point, points[(at + 1) % points.length]!));
  return normal;
}

function turn(a: Vector2, b: Vector2, c: Vector2): number {
  return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

/** A face as seen from its front, so that its corners run anticlockwise. */
function outlineOf(points: Vector3[]): Vector2[] {
  const normal = faceNormal(points).toArray();
  const lengths = normal.map(Math.abs);
  const axis = Math.max(0, lengths.indexOf(Math.max(...lengths)));
  const side = Math.sign(normal[axis]!);
  return points.map(
    (point) => new Vector2(point.getComponent((axis + 1) % 3) * side, point.getComponent((axis + 2) % 3)),
  );
}

/**
 * Cuts a face into triangles, as places in its list of vertices, three to each. A plain fan would fill a concave
 * face's hollows, such as the wheel arches in a side panel.
 */
export function triangulate(file: string, positions: ArrayLike<number>, vertices: number[]): number[] {
  if (vertices.length <= 3) return vertices.length === 3 ? [0, 1, 2] : [];
  checkCount(file, "corners to a face", vertices.length);
  const outline = outlineOf(vertices.map((vertex) => new Vector3().fromArray(positions, vertex * 3)));
  const concave = outline.some((point, at) => turn(outline.at(at - 2)!, outline.at(at - 1)!, point) < 0);
  if (concave) return ShapeUtils.triangulateShape(outline, []).flat();
  const fan: number[] = [];
  for (let at = 2; at < vertices.length; at++) fan.push(0, at - 1, at);
  return fan;
}
