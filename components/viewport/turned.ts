import { Euler, MathUtils } from "three";
import { boundsOfBody, type Body } from "@/lib/space/body";
import { boundsOfPoints, type Bounds } from "@/lib/space/box";
import { pointToWorld, transformOf, type Angles } from "@/lib/space/transform";
import { ZERO, type Vec3 } from "@/lib/space/vector";

export function eulerOf([pitch, yaw, roll]: Angles): Euler {
  return new Euler(MathUtils.degToRad(roll), MathUtils.degToRad(pitch), MathUtils.degToRad(yaw), "ZYX");
}

/** The room that a body takes about its origin when it is turned to these angles. */
export function boundsWhenTurned(body: Body, angles: Angles, scale?: Vec3): Bounds {
  const { min, max } = boundsOfBody(body);
  const transform = transformOf(ZERO, angles, scale);
  return boundsOfPoints(
    [min, max].flatMap(([x]) =>
      [min, max].flatMap(([, y]) => [min, max].map(([, , z]) => pointToWorld(transform, [x, y, z]))),
    ),
  );
}
