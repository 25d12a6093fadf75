import type { ReactNode } from "react";
import { useLayout } from "@/components/designer/editor/editor-context";
import { usePalette } from "@/components/ui/use-palette";
import type { VehicleGeometry } from "@/lib/layout/geometry";
import { inches } from "@/lib/layout/inches";
import { CROWN, SEATED } from "@/lib/layout/occupant";
import type { Offsets } from "@/lib/vehicle/offsets";
import { headroom } from "@/lib/layout/headroom";
import { boundsOfBox, nearestPointIn } from "@/lib/space/box";
import { PLAYER } from "@/lib/space/player";
import { add, distance, length, raise, times, ZERO, type Vec3 } from "@/lib/space/vector";
import { Segment } from "./segment";

export type Span = [words: string, from: Vec3, to: Vec3];

export function Spans({ spans }: { spans: Span[] }): ReactNode {
  const { ink } = usePalette();
  return spans.map(([words, from, to]) => (
    <Segment key={words} from={from} to={to} colour={ink} label={`${inches(distance(from, to))} ${words}`} />
  ));
}

/** From the side of a player at the exit to the nearest bodywork, if there is a gap. */
function elbowRoom({ body }: VehicleGeometry, exit: Vec3): Span[] {
  const [nearest] = body.boxes
    .map((box) => {
      const bodywork = nearestPointIn(boundsOfBox(box), raise(exit, PLAYER.chestHeight));
      const away: Vec3 = [exit[0] - bodywork[0], exit[1] - bodywork[1], 0];
      return { bodywork, away, gap: length(away) - PLAYER.radius };
    })
    .sort((a, b) => a.gap - b.gap);
  const { bodywork, away, gap } = nearest!;
  return gap > 0 ? [["clear", bodywork, add(bodywork, times(away, gap / length(away)))]] : [];
}

function spansOf(geometry: VehicleGeometry, offsets: Offsets): Span[] {
  const { driverSeatOffset: driver, passengerSeatOffset: passenger, exitOffset: exit } = offsets;
  const spans: Span[] = [
    ["apart", raise(driver, SEATED.pelvis), raise(passenger, SEATED.pelvis)],
    ["from the origin", ZERO, exit],
    ...elbowRoom(geometry, exit),
  ];
  const room = headroom(geometry, driver) ?? 0;
  return room > 0 ? [...spans, ["headroom", raise(driver, CROWN), raise(driver, CROWN + room)]] : spans;
}

/** The distances that a layout is judged by. */
export function Distances(): ReactNode {
  const geometry = useLayout((state) => state.geometry);
  const offsets = useLayout((state) => state.inGame);
  return geometry && <Spans spans={spansOf(geometry, offsets)} />;
}
