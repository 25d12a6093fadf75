import { MathUtils, Triangle, Vector3 } from "three";
import { boundsOfPoints, centerOf, sizeOf, type Bounds } from "@/lib/space/box";
import type { Appearance } from "@/lib/layout/schemas";
import { Picture, type Corner, type Shader } from "./picture";
import { surfacesOfBody, surfacesOfShape, type Surface } from "./surfaces";

const [WIDTH, HEIGHT] = [480, 300];
/** The share of the picture that the vehicle spans. */
const FILL = 0.8;

const TO_VIEWER = new Vector3(0.85, 1, 0.5).normalize();
const RIGHT = new Vector3(0, 0, 1).cross(TO_VIEWER).normalize();
const DOWN = RIGHT.clone().cross(TO_VIEWER);
const TO_SUN = new Vector3(0.25, 0.6, 1).normalize();
const [AMBIENT, SUNLIGHT] = [0.36, 0.66];
const SHADOW_OPACITY = 0.3;

type Project = (point: Vector3) => Corner;

/** A three-quarter view as a PNG with a clear background. It is drawn in software, as a server has no GPU. */
export async function drawThumbnail({ calibration, body }: Appearance, glb: Uint8Array | null): Promise<Uint8Array> {
  const surfaces = glb ? await surfacesOfShape(glb, calibration) : surfacesOfBody(body);
  const project = fitToPicture(surfaces);
  const picture = new Picture(WIDTH, HEIGHT);
  drawShadow(picture, project, boundsOfPoints(surfaces.map((surface) => surface.positions)));
  for (const surface of surfaces.toSorted((a, b) => Number(a.isGlass) - Number(b.isGlass))) {
    drawSurface(picture, project, surface);
  }
  return picture.toPng();
}

function fitToPicture(surfaces: Surface[]): Project {
  const axes = [RIGHT, DOWN, TO_VIEWER];
  const point = new Vector3();
  const seen = boundsOfPoints(
    surfaces.map(({ positions }) =>
      Float32Array.from(positions, (_, at) => point.fromArray(positions, at - (at % 3)).dot(axes[at % 3]!)),
    ),
  );
  const [[x, y], [across, down]] = [centerOf(seen), sizeOf(seen)];
  const zoom = FILL * Math.min(WIDTH / across, HEIGHT / down);
  return (at) => [WIDTH / 2 + (at.dot(RIGHT) - x) * zoom, HEIGHT / 2 + (at.dot(DOWN) - y) * zoom, at.dot(TO_VIEWER)];
}

function drawSurface(picture: Picture, project: Project, { positions, indices, paint }: Surface): void {
  const { a, b, c } = new Triangle();
  const normal = new Vector3();
  for (let at = 0; at < indices.length; at += 3) {
    const vertices = [indices[at]!, indices[at + 1]!, indices[at + 2]!] as const;
    [a, b, c].forEach((corner, index) => corner.fromArray(positions, vertices[index]! * 3));
    Triangle.getNormal(a, b, c, normal);
    const light = AMBIENT + SUNLIGHT * Math.max(0, normal.dot(TO_SUN) * Math.sign(normal.dot(TO_VIEWER)));
    const unlit = paint(...vertices);
    picture.fillTriangle(project(a), project(b), project(c), (...weights) => {
      const [red, green, blue, opacity] = unlit(...weights);
      return [red * light, green * light, blue * light, opacity];
    });
  }
}

/** A soft patch on the ground, as two triangles that meet along its diagonal. */
function drawShadow(picture: Picture, project: Project, bounds: Bounds): void {
  const [[x, y], [length, width]] = [centerOf(bounds), sizeOf(bounds)];
  const blur = Math.min(length, width) / 8;
  const [halfLength, halfWidth] = [length / 2 + blur, width / 2 + blur];
  const corner = (along: number, across: number): Corner =>
    project(new Vector3(x + along * halfLength, y + across * halfWidth, bounds.min[2]));
  const fade = (share: number, half: number): number => MathUtils.smoothstep((1 - Math.abs(share)) * half, 0, 3 * blur);
  const shade: Shader = (a, b, c) => [
    0,
    0,
    0,
    SHADOW_OPACITY * fade(b + c - a, halfLength) * fade(c - a - b, halfWidth),
  ];
  for (const side of [1, -1])
    picture.fillTriangle(corner(-side, -side), corner(side, -side), corner(side, side), shade);
}
