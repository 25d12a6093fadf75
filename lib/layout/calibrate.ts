import { METRES_PER_INCH, type Part, type Shape } from "@/lib/formats/model/shape";
import { PLAYER } from "@/lib/space/player";
import { add, dot, multiply, ONE, rounded, subtract, times, type Vec3 } from "@/lib/space/vector";
import { boundsOfBody } from "@/lib/space/body";
import { boundsOfPoints, centerOf, sizeOf, type Bounds } from "@/lib/space/box";
import { UNCALIBRATED, type Axis, type Calibration } from "./calibration";
import { inches } from "./inches";
import type { Appearance } from "./schemas";

/** What one unit of the file may have meant, in metres. */
export const UNITS = [
  { label: "Metres", scale: 1 },
  { label: "Centimetres", scale: 0.01 },
  { label: "Millimetres", scale: 0.001 },
  { label: "Inches", scale: METRES_PER_INCH },
  { label: "Feet", scale: 0.3048 },
] as const;

const TYPICAL_LENGTH = 180;
/** From the smallest city car to an articulated bus. */
const PLAUSIBLE_LENGTH = { least: 120, most: 720 };
const PLAUSIBLE_HEIGHT = { least: 36, most: 180 };
/** A model this much wider than long is lying across its axes. */
const SIDEWAYS = 1.25;

const DIRECTIONS: Record<Axis, Vec3> = {
  "+x": [1, 0, 0],
  "-x": [-1, 0, 0],
  "+y": [0, 1, 0],
  "-y": [0, -1, 0],
  "+z": [0, 0, 1],
  "-z": [0, 0, -1],
};

/** The rows of the matrix that turns and scales a shape. */
function rowsOf(calibration: Calibration): [Vec3, Vec3, Vec3] {
  const f = DIRECTIONS[calibration.forward];
  const u = DIRECTIONS[calibration.up];
  const left: Vec3 = [u[1] * f[2] - u[2] * f[1], u[2] * f[0] - u[0] * f[2], u[0] * f[1] - u[1] * f[0]];
  return [times(f, calibration.scale), times(left, calibration.scale), times(u, calibration.scale)];
}

/** From a shape's own space to the vehicle's. */
export function calibratePoint(calibration: Calibration, point: Vec3): Vec3 {
  const [x, y, z] = rowsOf(calibration);
  return subtract([dot(x, point), dot(y, point), dot(z, point)], calibration.origin);
}

/** Takes a shape's GLB, as a loader gives it, to the vehicle's space. Column-major, as three has it. */
export function shapeMatrix(calibration: Calibration): number[] {
  const rows = rowsOf(calibration);
  const column = (axis: 0 | 1 | 2): number[] => [...rows.map((row) => row[axis] / METRES_PER_INCH), 0];
  return [...column(1), ...column(2), ...column(0), ...times(calibration.origin, -1), 1];
}

function shownParts({ parts }: Shape, { hiddenParts }: Calibration): Part[] {
  const hidden = new Set(hiddenParts);
  return parts.filter((part) => !hidden.has(part.name));
}

/** The triangles of the parts that are not hidden, in the vehicle's space. */
export function calibratedTriangles(shape: Shape, calibration: Calibration): Float32Array {
  return calibrateParts(shownParts(shape, calibration), calibration);
}

export function calibrateParts(parts: Part[], calibration: Calibration): Float32Array {
  const result = new Float32Array(parts.reduce((sum, part) => sum + part.triangles.length, 0));
  for (const [axis, [x, y, z]] of rowsOf(calibration).entries()) {
    let to = axis;
    for (const { triangles } of parts) {
      for (let from = 0; from < triangles.length; from += 3, to += 3) {
        result[to] =
          x * triangles[from]! + y * triangles[from + 1]! + z * triangles[from + 2]! - calibration.origin[axis]!;
      }
    }
  }
  return result;
}

export function calibratedBounds(shape: Shape, calibration: Calibration): Bounds {
  const { min, max } = boundsOfPoints(shownParts(shape, calibration).map((part) => part.triangles));
  return boundsOfPoints([calibratePoint(calibration, min), calibratePoint(calibration, max)]);
}

/** Of the shown parts, or of the body where there is no mesh, with the root's scale. */
export function sizeInGame({ shapeId, calibration, body, scale = ONE }: Appearance, shape?: Shape): Vec3 {
  const [x, y, z] = multiply(
    sizeOf(shapeId && shape ? calibratedBounds(shape, calibration) : boundsOfBody(body)),
    scale,
  );
  return [Math.abs(x), Math.abs(y), Math.abs(z)];
}

/** The origin stays at the same point of the model. */
export function withScale(calibration: Calibration, scale: number): Calibration {
  return { ...calibration, scale, origin: rounded(times(calibration.origin, scale / calibration.scale)) };
}

export function withLength(shape: Shape, calibration: Calibration, length: number): Calibration {
  const [present] = sizeOf(calibratedBounds(shape, calibration));
  return present > 0 ? withScale(calibration, (calibration.scale * length) / present) : calibration;
}

/** Moves the origin to the ground under the middle of the vehicle. */
export function withOriginOnGround(shape: Shape, calibration: Calibration): Calibration {
  const bounds = calibratedBounds(shape, calibration);
  const [x, y] = centerOf(bounds);
  return { ...calibration, origin: rounded(add(calibration.origin, [x, y, bounds.min[2]])) };
}

/** Hides the collision meshes, unless they are all there is. */
export function withoutHelpers(shape: Shape): Calibration {
  const helpers = shape.parts.filter((part) => part.helper).map((part) => part.name);
  return { ...UNCALIBRATED, hiddenParts: helpers.length < shape.parts.length ? helpers : [] };
}

/** A mesh that the engine imports is taken as the engine takes it. Any other starts from a guess. */
export function firstCalibration(shape: Shape, isAsInGame: boolean): Calibration {
  return isAsInGame ? withoutHelpers(shape) : guessCalibration(shape);
}

/**
 * A place to start: the longest axis is forward, and a model too large for any road was drawn in a smaller unit.
 * The origin is never moved. Nor is a small model enlarged, because no unit says how long a toy should be.
 */
export function guessCalibration(shape: Shape): Calibration {
  const calibration = withoutHelpers(shape);
  const [x, y, z] = sizeOf(calibratedBounds(shape, calibration));
  // A model drawn with Z up and read with Y up stands on its nose or its tail.
  if (z > 1.5 * Math.max(x, y)) Object.assign(calibration, { up: "+x", forward: "-z" });
  else if (y > SIDEWAYS * x) calibration.forward = "+y";

  const length = Math.max(x, y, z);
  if (length <= 2 * PLAUSIBLE_LENGTH.most) return calibration;
  const misfit = (scale: number): number => Math.abs(Math.log((length * scale) / TYPICAL_LENGTH));
  return withScale(calibration, UNITS.map((unit) => unit.scale).sort((a, b) => misfit(a) - misfit(b))[0]!);
}

/** Why a vehicle of this size is unlikely, if it is. */
export function sizeWarning([length, width, height]: Vec3): string | null {
  const remedy = `A typical car is ${TYPICAL_LENGTH} in long, and a player ${PLAYER.height} in tall. Check the unit or the true length.`;
  if (width > SIDEWAYS * length) {
    return `This vehicle is ${inches(width)} wide but only ${inches(length)} long. Check which axis is forward.`;
  }
  if (height > SIDEWAYS * length) {
    return `This vehicle is ${inches(height)} tall but only ${inches(length)} long. Check which axis is up.`;
  }
  if (length < PLAUSIBLE_LENGTH.least) return `At ${inches(length)} long, this is very small for a car. ${remedy}`;
  if (length > PLAUSIBLE_LENGTH.most) return `At ${inches(length)} long, this is longer than a bus. ${remedy}`;
  if (height < PLAUSIBLE_HEIGHT.least) return `At ${inches(height)} tall, this is too low to sit in. ${remedy}`;
  if (height > PLAUSIBLE_HEIGHT.most) return `At ${inches(height)} tall, this is taller than a lorry. ${remedy}`;
  return null;
}
