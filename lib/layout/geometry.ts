import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from "three";
import { MeshBVH, type SerializedBVH } from "three-mesh-bvh";
import { ModelError } from "@/lib/formats/model/model-error";
import type { Shape } from "@/lib/formats/model/shape";
import { boundsOfBody, type Body } from "@/lib/space/body";
import { boundsOfBox, type Bounds } from "@/lib/space/box";
import { passageThrough } from "@/lib/space/segment";
import { add, multiply, ONE, rounded, times, type Vec3 } from "@/lib/space/vector";
import { calibratedTriangles, calibrateParts, calibratePoint } from "./calibrate";
import type { Calibration } from "./calibration";
import { collisionBody } from "./collision-body";
import { fitBody } from "./fit-body";
import type { Marker } from "@/lib/vehicle/markers";
import { isScaled, scaleBody } from "./scale";
import type { Appearance } from "./schemas";

/** A vehicle as the checks see it, in inches. Exits are tested on the body, and the cabin on the mesh if any. */
export interface VehicleGeometry {
  body: Body;
  /** Boxes around the visible mesh, where the body is made of colliders. Those often leave the cabin out. */
  shell?: Body;
  /** Around both. */
  bounds: Bounds;
  markers: Marker[];
  mesh: MeshBVH | null;
  /** The root's scale. It has been applied to all but the mesh. */
  scale?: Vec3;
}

/** The same as plain data, which a worker can post. */
export interface PreparedGeometry extends Omit<VehicleGeometry, "mesh"> {
  triangles: Float32Array;
  tree: SerializedBVH;
}

export interface SurfaceHit {
  point: Vec3;
  /** Of unit length, on the side that the ray came from. */
  normal: Vec3;
}

function soup(triangles: Float32Array): BufferGeometry {
  return new BufferGeometry().setAttribute("position", new BufferAttribute(triangles, 3));
}

function boundsOfBoth(body: Body, shell: Body | undefined): Bounds {
  return boundsOfBody({ boxes: [...body.boxes, ...(shell?.boxes ?? [])] });
}

function flagged(body: Body, { partial }: Shape): Body {
  return partial ? { ...body, partial } : body;
}

function collidersOf({ parts }: Shape, calibration: Calibration): Float32Array[] {
  return parts.filter((part) => part.collider).map((part) => calibrateParts([part], calibration));
}

/** All the work that depends on the number of triangles. */
export function prepareGeometry(shape: Shape, calibration: Calibration): PreparedGeometry {
  const triangles = calibratedTriangles(shape, calibration);
  if (triangles.length === 0) throw new ModelError("Every part of the model is hidden. Show at least one.");
  const markers = shape.markers.map((marker) => ({
    ...marker,
    offset: rounded(calibratePoint(calibration, marker.offset)),
  }));
  const tree = MeshBVH.serialize(new MeshBVH(soup(triangles), { verbose: false }), { cloneBuffers: false });
  const fitted = fitBody(triangles);
  const colliders = collidersOf(shape, calibration);
  if (colliders.length === 0)
    return { body: flagged(fitted, shape), bounds: boundsOfBody(fitted), markers, triangles, tree };
  const body = flagged(collisionBody(colliders, boundsOfBody(fitted).min[2]), shape);
  return { body, shell: fitted, bounds: boundsOfBoth(body, fitted), markers, triangles, tree };
}

export function openGeometry({ triangles, tree, ...rest }: PreparedGeometry): VehicleGeometry {
  return { ...rest, mesh: MeshBVH.deserialize(tree, soup(triangles)) };
}

export function boxGeometry(body: Body, markers: Marker[] = []): VehicleGeometry {
  return { body, bounds: boundsOfBody(body), markers, mesh: null };
}

/** A shape that is nothing but colliders is only boxes. */
export function shapeGeometry(shape: Shape, calibration: Calibration): VehicleGeometry {
  if (shape.parts.some((part) => !part.collider)) return openGeometry(prepareGeometry(shape, calibration));
  return boxGeometry(flagged(collisionBody(collidersOf(shape, calibration)), shape), shape.markers);
}

export function scaleGeometry(geometry: VehicleGeometry, scale: Vec3 | undefined): VehicleGeometry {
  if (!isScaled(scale)) return geometry;
  const [body, shell] = [scaleBody(geometry.body, scale), geometry.shell && scaleBody(geometry.shell, scale)];
  const markers = geometry.markers.map((marker) => ({ ...marker, offset: multiply(marker.offset, scale) }));
  return { body, shell, bounds: boundsOfBoth(body, shell), markers, mesh: geometry.mesh, scale };
}

/** An appearance as the game has it: with the body that it pins, and its measured mesh if it has one. */
export function geometryInGame({ body, scale }: Appearance, measured?: VehicleGeometry | null): VehicleGeometry {
  return scaleGeometry(
    { ...(measured ?? boxGeometry(body)), body, bounds: boundsOfBoth(body, measured?.shell) },
    scale,
  );
}

function pickBox(body: Body, origin: Vec3, direction: Vec3): SurfaceHit | null {
  const [first] = body.boxes
    .flatMap((box) => passageThrough(boundsOfBox(box), origin, direction, 0) ?? [])
    .filter((passage) => passage.enter >= 0)
    .sort((a, b) => a.enter - b.enter);
  if (!first) return null;
  const facing = (axis: number): number => (axis === first.axis ? -Math.sign(direction[first.axis]) : 0);
  return { point: add(origin, times(direction, first.enter)), normal: [facing(0), facing(1), facing(2)] };
}

/** The first surface that a ray meets. */
export function pickSurface(
  { mesh, body, scale = ONE }: VehicleGeometry,
  origin: Vec3,
  direction: Vec3,
): SurfaceHit | null {
  if (!mesh) return pickBox(body, origin, direction);
  const stretch = new Vector3(...scale);
  const ray = new Ray(new Vector3(...origin).divide(stretch), new Vector3(...direction).divide(stretch).normalize());
  const hit = mesh.raycastFirst(ray, DoubleSide);
  if (!hit?.face) return null;
  const { normal } = hit.face;
  if (normal.dot(ray.direction) > 0) normal.negate();
  return { point: hit.point.multiply(stretch).toArray(), normal: normal.divide(stretch).normalize().toArray() };
}

/** The height of the vehicle's highest surface over a point of the ground. */
export function topAt(geometry: VehicleGeometry, x: number, y: number): number | null {
  return pickSurface(geometry, [x, y, geometry.bounds.max[2] + 1], [0, 0, -1])?.point[2] ?? null;
}
