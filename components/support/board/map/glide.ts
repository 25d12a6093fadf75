// Positions come once a second. In between, each mark is on its way from where it was drawn to where it is.
import type { HostMap } from "@/lib/api/contract/desk";
import { add, subtract, times, type Vec3 } from "@/lib/space/vector";

export type Places = Pick<HostMap, "vehicles" | "pedestrians">;

interface Placed {
  id: string;
  position: Vec3;
}

export interface Glide {
  /** The longest way that any mark goes, in inches. */
  reach: number;
  /** `share` is from 0 to 1. */
  at(share: number): Places;
}

/** What is new starts where it is. */
export function glideBetween(from: Places, to: Places): Glide {
  const [vehicles, pedestrians] = [waysOf(from.vehicles, to.vehicles), waysOf(from.pedestrians, to.pedestrians)];
  return {
    reach: Math.max(0, ...[...vehicles, ...pedestrians].map(([x, y]) => Math.hypot(x, y))),
    at: (share) => ({
      vehicles: setBack(to.vehicles, vehicles, 1 - share),
      pedestrians: setBack(to.pedestrians, pedestrians, 1 - share),
    }),
  };
}

/** For each of `to`, the way back to where it was. */
function waysOf(from: Placed[], to: Placed[]): Vec3[] {
  const before = new Map(from.map(({ id, position }) => [id, position]));
  return to.map(({ id, position }) => subtract(before.get(id) ?? position, position));
}

function setBack<Mark extends Placed>(marks: Mark[], ways: Vec3[], share: number): Mark[] {
  return marks.map((mark, index) => ({ ...mark, position: add(mark.position, times(ways[index]!, share)) }));
}
