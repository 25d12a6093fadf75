import { calibratePoint } from "@/lib/layout/calibrate";
import { AXES, UNCALIBRATED, type Axis, type Calibration } from "@/lib/layout/calibration";
import { dot, rounded, type Vec3 } from "@/lib/space/vector";

type Axes = Pick<Calibration, "up" | "forward">;

const BASIS: Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

const turn = ({ up, forward }: Axes, point: Vec3): Vec3 => calibratePoint({ ...UNCALIBRATED, up, forward }, point);

function turnBack(axes: Axes, point: Vec3): Vec3 {
  const [x, y, z] = BASIS.map((axis) => dot(turn(axes, axis), point));
  return [x!, y!, z!];
}

/** The origin stays at the same point of the model. */
export function withAxes(calibration: Calibration, axes: Axes): Calibration {
  return { ...calibration, ...axes, origin: rounded(turn(axes, turnBack(calibration, calibration.origin))) };
}

/** If the new up was forward, the old up takes its place. */
export function withUp(calibration: Calibration, up: Axis): Calibration {
  return withAxes(calibration, {
    up,
    forward: calibration.forward[1] === up[1] ? calibration.up : calibration.forward,
  });
}

/** What was the vehicle's left becomes its nose. */
export function quarterTurned(calibration: Calibration): Calibration {
  const left = turnBack(calibration, [0, 1, 0]);
  const axis = left.findIndex((part) => part !== 0);
  return withAxes(calibration, { up: calibration.up, forward: AXES[axis * 2 + (left[axis]! < 0 ? 1 : 0)]! });
}
