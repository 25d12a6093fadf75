import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from "three";
import { MeshBVH, type SerializedBVH } from "three-mesh-bvh";
import { ModelError } from "@/lib/formats/model/model-error";
import type { Shape } from "@/lib/formats/model/shape";
import type { Body } from "@/lib/space/body";
import { extentOfBox, passageThrough } from "@/lib/space/extent";
import { add, rounded, times, type Vec3 } from "@/lib/space/vector";
import { boundsOfBody, type Bounds } from "./bounds";
import { calibratedTriangles, calibratePoint } from "./calibrate";
import type { Calibration } from "./calibration";
import { fitBody } from "./fit-body";
import type { Marker } from "./markers";

/** A vehicle as the checks see it, in its own space. Exits are tested on the body, and the cabin on the mesh if any. */
export interface VehicleGeometry {
  body: Body;
  bounds: Bounds;
  markers: Marker[];
  mesh: MeshBVH | null;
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

/** All the work that depends on the number of triangles. */
export function prepareGeometry(shape: Shape, calibration: Calibration): PreparedGeometry {
  const triangles = calibratedTriangles(shape, calibration);
  if (triangles.length === 0) throw new ModelError("Every part of the model is hidden. Show at least one.");
  const markers = shape.markers.map((marker) => ({
    ...marker,
    offset: rounded(calibratePoint(calibration, marker.offset)),
  }));
  const tree = MeshBVH.serialize(new MeshBVH(soup(triangles), { verbose: false }), { cloneBuffers: false });
  const body = fitBody(triangles);
  return { body, bounds: boundsOfBody(body), markers, triangles, tree };
}

export function openGeometry({ body, bounds, markers, triangles, tree }: PreparedGeometry): VehicleGeometry {
  return { body, bounds, markers, mesh: MeshBVH.deserialize(tree, soup(triangles)) };
}

export function boxGeometry(body: Body, markers: Marker[] = []): VehicleGeometry {
  return { body, bounds: boundsOfBody(body), markers, mesh: null };
}

function pickBox(body: Body, origin: Vec3, direction: Vec3): SurfaceHit | null {
  const [first] = body.boxes
    .flatMap((box) => passageThrough(extentOfBox(box), origin, direction, 0) ?? [])
    .filter((passage) => passage.enter >= 0)
    .sort((a, b) => a.enter - b.enter);
  if (!first) return null;
  const facing = (axis: number): number => (axis === first.axis ? -Math.sign(direction[first.axis]) : 0);
  return { point: add(origin, times(direction, first.enter)), normal: [facing(0), facing(1), facing(2)] };
}

/** The first surface that a ray meets. */
export function pickSurface({ mesh, body }: VehicleGeometry, origin: Vec3, direction: Vec3): SurfaceHit | null {
  if (!mesh) return pickBox(body, origin, direction);
  const ray = new Ray(new Vector3(...origin), new Vector3(...direction).normalize());
  const hit = mesh.raycastFirst(ray, DoubleSide);
  if (!hit?.face) return null;
  const { normal } = hit.face;
  return { point: hit.point.toArray(), normal: (normal.dot(ray.direction) > 0 ? normal.negate() : normal).toArray() };
}

/** The height of the vehicle's highest surface over a point of the ground. */
export function topAt(geometry: VehicleGeometry, x: number, y: number): number | null {
  return pickSurface(geometry, [x, y, geometry.bounds.max[2] + 1], [0, 0, -1])?.point[2] ?? null;
}
