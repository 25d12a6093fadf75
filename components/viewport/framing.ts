import { boundsOfBody, type Body } from "@/lib/space/body";
import { boundsOfPoints, centerOf, sizeOf, type Box } from "@/lib/space/box";
import { PLAYER } from "@/lib/space/player";
import { add, type Vec3 } from "@/lib/space/vector";

/** The box that holds a vehicle and a standing player at each point, for a camera to frame. */
export function boxAround(body: Body, people: Vec3[]): Box {
  const { min, max } = boundsOfBody(body);
  const { radius, height } = PLAYER;
  const corners = people.flatMap((feet) => [add(feet, [-radius, -radius, 0]), add(feet, [radius, radius, height])]);
  const bounds = boundsOfPoints([min, max, ...corners]);
  return { center: centerOf(bounds), size: sizeOf(bounds) };
}
