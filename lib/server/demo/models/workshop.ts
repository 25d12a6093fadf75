import { BufferAttribute, BufferGeometry, Vector3 } from "three";
import { ConvexGeometry } from "three/examples/jsm/geometries/ConvexGeometry.js";
import type { Paint, ScenePart } from "@/lib/formats/model/scene";
import { METRES_PER_INCH } from "@/lib/formats/model/shape";
import type { Vec3 } from "@/lib/space/vector";

/** From one value to another along an axis, in either order. */
export type Span = readonly [number, number];

export function around(middle: number, size: number): Span {
  return [middle - size / 2, middle + size / 2];
}

export function mirrored([x, y, z]: Vec3): Vec3 {
  return [x, -y, z];
}

export function toGltf([x, y, z]: Vec3): Vec3 {
  return [y * METRES_PER_INCH, z * METRES_PER_INCH, x * METRES_PER_INCH];
}

/** The points whose hull is a box with its edges cut back by `bevel`. */
export function boxCorners(xs: Span, ys: Span, zs: Span, bevel = 0): Vec3[] {
  const ends = ([a, b]: Span, inset: number): number[] => [Math.min(a, b) + inset, Math.max(a, b) - inset];
  const corners = (dx: number, dy: number, dz: number): Vec3[] =>
    ends(xs, dx).flatMap((x) => ends(ys, dy).flatMap((y) => ends(zs, dz).map((z): Vec3 => [x, y, z])));
  if (bevel === 0) return corners(0, 0, 0);
  return [...corners(0, bevel, bevel), ...corners(bevel, 0, bevel), ...corners(bevel, bevel, 0)];
}

/** Collects flat-shaded faces, in the engine's axes and inches, into named parts. */
export class Workshop {
  private readonly faces = new Map<string, Map<Paint, number[]>>();
  private partName = "Body";
  private paired = false;

  /** Whatever `build` adds goes to the named part, which a designer can hide. */
  part(name: string, build: () => void): void {
    const outer = this.partName;
    this.partName = name;
    build();
    this.partName = outer;
  }

  /** Whatever `build` adds on the left is added on the right too. */
  bothSides(build: () => void): void {
    this.paired = true;
    build();
    this.paired = false;
  }

  /** A convex polygon, anticlockwise as seen from outside. */
  face(paint: Paint, corners: Vec3[]): void {
    for (let at = 2; at < corners.length; at++) {
      const [a, b, c] = [corners[0]!, corners[at - 1]!, corners[at]!];
      this.triangle(paint, a, b, c);
      if (this.paired) this.triangle(paint, mirrored(c), mirrored(b), mirrored(a));
    }
  }

  /** The faces between two closed outlines of as many points. */
  band(paint: Paint, from: Vec3[], to: Vec3[]): void {
    for (const [at, point] of from.entries()) {
      const next = (at + 1) % from.length;
      this.face(paint, [point, from[next]!, to[next]!, to[at]!]);
    }
  }

  mesh(paint: Paint, geometry: BufferGeometry): void {
    const position = (geometry.index ? geometry.toNonIndexed() : geometry).getAttribute("position");
    const corner = (at: number): Vec3 => [position.getX(at), position.getY(at), position.getZ(at)];
    for (let at = 0; at < position.count; at += 3) this.face(paint, [corner(at), corner(at + 1), corner(at + 2)]);
  }

  /** The smallest convex solid that holds the points. */
  hull(paint: Paint, points: Vec3[]): void {
    this.mesh(paint, new ConvexGeometry(points.map((point) => new Vector3(...point))));
  }

  box(paint: Paint, xs: Span, ys: Span, zs: Span, bevel = 0): void {
    this.hull(paint, boxCorners(xs, ys, zs, bevel));
  }

  finish(): ScenePart[] {
    return [...this.faces].map(([name, byPaint]) => ({
      name,
      meshName: name,
      helper: false,
      surfaces: [...byPaint].map(([paint, positions]) => {
        const geometry = new BufferGeometry().setAttribute(
          "position",
          new BufferAttribute(new Float32Array(positions), 3),
        );
        geometry.computeVertexNormals();
        return { paint, geometry: geometry.setIndex(Array.from({ length: positions.length / 3 }, (_, at) => at)) };
      }),
    }));
  }

  private triangle(paint: Paint, a: Vec3, b: Vec3, c: Vec3): void {
    const edge = (to: Vec3): Vector3 => new Vector3(to[0] - a[0], to[1] - a[1], to[2] - a[2]);
    // An outline folds onto itself where a wheel arch cuts it, and a triangle with no area has no normal.
    if (edge(b).cross(edge(c)).lengthSq() < 1e-6) return;
    const byPaint = this.faces.get(this.partName) ?? this.faces.set(this.partName, new Map()).get(this.partName)!;
    (byPaint.get(paint) ?? byPaint.set(paint, []).get(paint)!).push(...toGltf(a), ...toGltf(b), ...toGltf(c));
  }
}
